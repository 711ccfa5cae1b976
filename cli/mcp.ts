import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Command } from 'commander';
import { createServer, type ServerOptions } from '../src/mcp/server.ts';
import { addPolicyOptions } from './options.ts';

export function define(command: Command): void {
  addPolicyOptions(command)
    .option('--key <file>', 'the key to sign with (default: AEGIS_SIGNING_KEY, else your own)')
    .option('--pubkey <file>', 'the key to trust (default: AEGIS_PUBLIC_KEY, else your own)')
    .action((options: ServerOptions) => void serveStdio(() => createServer(options)));
}
