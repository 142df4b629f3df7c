import { defineConfig } from 'prisma/config';

// Prisma asks for its native schema engine even where it has no use for it, and that download can fail.
process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath;

export default defineConfig({ schema: 'prisma/schema' });
