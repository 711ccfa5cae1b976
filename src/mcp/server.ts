import { McpServer } from '@modelcontextprotocol/server';
import { VERSION } from '../version.ts';
import { addAttestTool, addCheckTool } from './judging-tools.ts';
import { addBenchmarkTool, addGatesTool, addVerifyTool } from './reference-tools.ts';
import type { ServerOptions } from './tool.ts';

export type { ServerOptions };

export function createServer(options: ServerOptions): McpServer {
  const server = new McpServer({ name: 'aegis', version: VERSION });
  for (const add of [addCheckTool, addAttestTool, addVerifyTool, addGatesTool, addBenchmarkTool]) add(server, options);
  return server;
}
