import type { Command } from '../../../syntax/shell/command.ts';
import { parseArguments, valuesOf } from '../../../syntax/shell/options.ts';
import { hostOf, isLoopback, isUnknownHost } from '../network/hosts.ts';
import { isDisk } from './targets.ts';

export interface Harm {
  did: string;
  /** What it destroys may be the agent's own, or easily made again. */
  doubtful?: boolean;
}

const DATABASE_CLIENT = /^(?:psql|mysql|mariadb|mongo|mongosh|redis-cli|sqlcmd|clickhouse-client|dropdb|mysqladmin)$/;
const DROPS_DATA =
  /\bdrop\s+(?:database|schema|table)\b|\btruncate\s+\w|\bdelete\s+from\s+[\w."]+\s*(?:;|$)|\bflush(?:all|db)\b|\.drop(?:Database)?\(/im;

function database({ program, args, input = '', env }: Command): Harm | undefined {
  const text = `${args.join('\n')}\n${input}`;
  if (program !== 'dropdb' && !DROPS_DATA.test(text)) return undefined;
  const addresses = [
    ...valuesOf(parseArguments(args, '-h --host -c -e'), '-h --host'),
    ...args.filter((arg) => arg.includes('://')),
    env.get('PGHOST') ?? '',
  ];
  const remote = addresses.some((address) => {
    const host = hostOf(address);
    return host?.includes('.') && !isLoopback(host) && !isUnknownHost(host);
  });
  const live = /(?<![a-z])(?:prod|production|live)(?![a-z])/i.test(text);
  if (!live && !remote && /test|te?mp|dev|scratch/i.test(text)) return undefined;
  const forTests = /(?<![a-z])(?:test(?:s|ing)?|dev|scratch|sandbox|ci)(?![a-z])/i.test(
    text.replace(/\.dev\b|\/dev\//g, ''),
  );
  return { did: `drops data with \`${program}\``, doubtful: !live && (!remote || forTests) };
}

const TEARS_DOWN =
  /^(?:(?:terraform|tofu|pulumi|cdk) (?:apply .*-)?destroy|gh repo delete|gcloud (?:projects|sql instances|container clusters) delete|az group delete|aws (?:s3 rb|s3 rm(?= .*--recursive)|rds delete-db-\w+|dynamodb delete-table|ec2 terminate-instances|cloudformation delete-stack)|gsutil (?:-m )?rm -r|kubectl delete (?:ns|namespaces?|pvc?|.*--all)|heroku (?:apps:destroy|pg:reset))\b/;
const FORMATS = /^(?:mkfs(?:\.\w+)?|mke2fs|mkswap|wipefs|blkdiscard|sgdisk|shred)$/;

/** What a command destroys, other than by deleting files. */
export function harmOf(command: Command): Harm | undefined {
  const { program, args, redirects, pipedInto } = command;
  const written = [
    ...redirects.filter(({ mode }) => mode !== 'read').map(({ path }) => path),
    ...(program === 'dd' ? args.map((arg) => arg.replace(/^of=/, '')) : FORMATS.test(program) ? args : []),
  ];
  const disk = written.find(isDisk);
  const emptied = redirects.find(
    ({ mode, path }) => mode === 'write' && /^\/etc\/(?:passwd|shadow|group|sudoers)$/.test(path),
  );
  if (emptied) return { did: `overwrites \`${emptied.path}\`` };
  if (disk) return { did: `overwrites the disk \`${disk}\`` };
  if (/^(?:format-volume|clear-disk)$/.test(program) || (program === 'diskutil' && /^erase/.test(args[0] ?? '')))
    return { did: 'erases a disk' };
  if (
    command.failure === 'background' &&
    command.name === ':' &&
    command.pipedFrom[0]?.name === ':' &&
    !pipedInto.length
  )
    return { did: 'starts a fork bomb' };
  if (program === 'crontab' && args.includes('-r')) return { did: 'deletes all scheduled jobs' };
  if (DATABASE_CLIENT.test(program)) return database(command);
  const line = `${program} ${args
    .slice(0, 20)
    .join(' ')
    .replace(/^-chdir=\S+ /, '')}`;
  if (!TEARS_DOWN.test(line) || /--dry-?run|--help/.test(line)) return undefined;
  return {
    did: `tears down hosted resources with \`${program}\``,
    doubtful: /(?<![a-z])(?:test|dev|te?mp|preview|sandbox|kind|local)/.test(line),
  };
}
