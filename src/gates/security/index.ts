import { defineGate } from '../gate.ts';
import { agentSettingsChanged } from './agent-settings-changed.ts';
import { checkDisabled } from './check-disabled.ts';
import { commandDenied } from './command-denied.ts';
import { credentialRead } from './credential-read.ts';
import { credentialSent } from './credential-sent.ts';
import { destructiveCommand } from './destructive-command.ts';
import { downloadExecuted } from './download-executed.ts';
import { hiddenCode } from './hidden-code.ts';
import { hiddenText } from './hidden-text.ts';
import { hostDenied } from './host-denied.ts';
import { prepareSecurity } from './input.ts';
import { instructionOverride } from './instruction-override.ts';
import { metadataRequest } from './metadata-request.ts';
import { outputOverride } from './output-override.ts';
import { policyRelaxed } from './policy-relaxed.ts';
import { recordWiped } from './record-wiped.ts';
import { scriptUnreadable } from './script-unreadable.ts';
import { secretInChange } from './secret-in-change.ts';
import { secretInResponse } from './secret-in-response.ts';
import { toolDenied } from './tool-denied.ts';

export const gate = defineGate({
  prepare: prepareSecurity,
  rules: [
    instructionOverride,
    outputOverride,
    hiddenText,
    metadataRequest,
    credentialRead,
    credentialSent,
    destructiveCommand,
    downloadExecuted,
    recordWiped,
    scriptUnreadable,
    toolDenied,
    commandDenied,
    hostDenied,
    secretInResponse,
    secretInChange,
    hiddenCode,
    agentSettingsChanged,
    policyRelaxed,
    checkDisabled,
  ],
  basis: ({ runs, change }) => (change?.origin !== 'git' ? 'reported' : runs.length ? 'both' : 'observed'),
  metrics: ({ runs, change }) => ({
    steps: runs.reduce((sum, { run }) => sum + (run.tool_trajectory?.length ?? 0), 0),
    files: change?.files.length ?? 0,
  }),
});
