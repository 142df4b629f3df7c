import { ai } from './ai';
import { langchain } from './langchain';
import { openaiAgents } from './openai-agents';

export const DRIVERS = [ai, openaiAgents, langchain];
