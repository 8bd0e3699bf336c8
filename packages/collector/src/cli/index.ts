import type { Command } from 'commander';
import { alertsCommand } from './alerts.ts';
import { backupCommand } from './backup.ts';
import { copyCommand } from './copy.ts';
import { demoCommand } from './demo.ts';
import { eraseCommand } from './erase.ts';
import { exportCommand } from './export.ts';
import { gatewayCommand } from './gateway.ts';
import { importCommand } from './import.ts';
import { keyCommand } from './key.ts';
import { mcpCommand } from './mcp.ts';
import { policyCommand } from './policy.ts';
import { redactCommand } from './redact.ts';
import { reindexCommand } from './reindex.ts';
import { serveCommand } from './serve.ts';
import { showCommand } from './show.ts';
import { statsCommand } from './stats.ts';
import { tokenCommand } from './token.ts';

/** In the order of the help page. */
export const COMMANDS: (() => Command)[] = [
  serveCommand,
  demoCommand,
  gatewayCommand,
  showCommand,
  statsCommand,
  exportCommand,
  importCommand,
  policyCommand,
  alertsCommand,
  redactCommand,
  eraseCommand,
  keyCommand,
  reindexCommand,
  tokenCommand,
  backupCommand,
  copyCommand,
  mcpCommand,
];
