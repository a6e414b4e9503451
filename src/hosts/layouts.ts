import { claudeCodeLayout } from './claude-code/layout.ts'
import { codexLayout } from './codex/layout.ts'
import { geminiLayout } from './gemini/layout.ts'
import { qwenLayout } from './qwen/layout.ts'

/** The layouts of the hosts that read the same `hooks/hooks.json` of a folder that is for several of them. */
export const SHARING_HOOKS = [claudeCodeLayout, codexLayout, geminiLayout, qwenLayout]
