import { type Command, Option } from 'commander';
import { PRESETS } from '../src/policy/policy.ts';

export function addPolicyOptions(command: Command): Command {
  return command
    .option('--policy <file>', 'the policy to apply, in place of .aegis.yml at the tip of the base')
    .addOption(new Option('--preset <name>', "limits and levels, in place of the policy's preset").choices(PRESETS));
}
