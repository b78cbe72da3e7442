// Where each MCP client keeps its servers.
import { homedir } from 'node:os';
import { join } from 'node:path';

function appData(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (process.platform === 'win32') return process.env.APPDATA || join(homedir(), 'AppData', 'Roaming');
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

/** `key` is the one in the file that holds the servers. */
export const CLIENTS = {
  'claude-code': { file: join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'), key: 'mcpServers' },
  'claude-desktop': { file: join(appData(), 'Claude', 'claude_desktop_config.json'), key: 'mcpServers' },
  cursor: { file: join(homedir(), '.cursor', 'mcp.json'), key: 'mcpServers' },
  vscode: { file: join(appData(), 'Code', 'User', 'mcp.json'), key: 'servers' },
  windsurf: { file: join(homedir(), '.codeium', 'windsurf', 'mcp_config.json'), key: 'mcpServers' },
};
