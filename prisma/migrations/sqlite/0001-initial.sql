-- CreateTable
CREATE TABLE "AuthUser" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "AuthSession" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "AuthSession_userId_fkey" FOREIGN KEY ("userId") REFERENCES "AuthUser" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuthAccount" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "AuthAccount_userId_fkey" FOREIGN KEY ("userId") REFERENCES "AuthUser" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuthVerification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "AuthSecret" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "email" TEXT,
    "role" TEXT NOT NULL,
    "invitedBy" TEXT NOT NULL,
    "expiresAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "scopes" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "createdAt" REAL NOT NULL,
    "lastUsedAt" REAL,
    "revokedAt" REAL
);

-- CreateTable
CREATE TABLE "AccessChange" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "at" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "createdAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "LearnedModel" (
    "projectId" TEXT NOT NULL PRIMARY KEY,
    "version" INTEGER NOT NULL DEFAULT 0,
    "body" TEXT,
    "savedAt" REAL,
    "trainer" TEXT,
    "leaseUntil" REAL NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "Lesson" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "projectId" TEXT NOT NULL,
    "body" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Instance" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seenAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Notice" (
    "id" REAL NOT NULL PRIMARY KEY,
    "at" REAL NOT NULL,
    "sender" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "body" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "LedgerWrite" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "instanceId" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "endedAt" REAL
);

-- CreateTable
CREATE TABLE "SharedSetting" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Connector" (
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "definition" TEXT NOT NULL,
    "version" REAL NOT NULL,
    "updatedBy" TEXT NOT NULL,
    "updatedAt" REAL NOT NULL,

    PRIMARY KEY ("projectId", "name")
);

-- CreateTable
CREATE TABLE "GatewayKey" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "AgentSession" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "control" INTEGER NOT NULL,
    "startedAt" REAL NOT NULL,
    "lastAt" REAL NOT NULL,
    "storedAt" REAL NOT NULL,
    "holder" TEXT,
    "bytes" REAL NOT NULL,
    "tags" TEXT NOT NULL,
    "search" TEXT NOT NULL,
    "state" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "AgentEvent" (
    "session" INTEGER NOT NULL,
    "seq" INTEGER NOT NULL,
    "preview" TEXT NOT NULL,
    "body" TEXT,

    PRIMARY KEY ("session", "seq")
);

-- CreateTable
CREATE TABLE "EventBatch" (
    "projectId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "storedAt" REAL NOT NULL,

    PRIMARY KEY ("projectId", "id")
);

-- CreateTable
CREATE TABLE "EventLog" (
    "projectId" TEXT NOT NULL PRIMARY KEY,
    "bytes" REAL NOT NULL,
    "longestMs" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Rollup" (
    "projectId" TEXT NOT NULL,
    "grain" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "bucket" REAL NOT NULL,
    "tool" TEXT NOT NULL,
    "sums" TEXT NOT NULL,

    PRIMARY KEY ("projectId", "grain", "agent", "bucket", "tool")
);

-- CreateTable
CREATE TABLE "InstanceWaste" (
    "projectId" TEXT NOT NULL,
    "minute" REAL NOT NULL,
    "instanceId" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "calls" REAL NOT NULL,
    "cost" REAL NOT NULL,
    "tokens" REAL NOT NULL,

    PRIMARY KEY ("projectId", "minute", "instanceId", "tool")
);

-- CreateTable
CREATE TABLE "LogFile" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "name" TEXT,
    "at" REAL NOT NULL,
    "added" INTEGER NOT NULL DEFAULT 0,
    "known" INTEGER NOT NULL DEFAULT 0,
    "bytes" REAL NOT NULL DEFAULT 0,
    "summary" TEXT
);

-- CreateTable
CREATE TABLE "LogRecord" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "body" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "LogTool" (
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "definition" TEXT NOT NULL,
    "readOnly" BOOLEAN,

    PRIMARY KEY ("projectId", "name")
);

-- CreateTable
CREATE TABLE "LogReport" (
    "projectId" TEXT NOT NULL PRIMARY KEY,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "reportId" TEXT,
    "body" TEXT,
    "models" TEXT,
    "job" TEXT
);

-- CreateTable
CREATE TABLE "LogRun" (
    "reportId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "words" TEXT NOT NULL,
    "agent" TEXT,
    "calls" INTEGER NOT NULL,
    "startAt" REAL,
    "sources" TEXT NOT NULL,

    PRIMARY KEY ("reportId", "position")
);

-- CreateTable
CREATE TABLE "LearnedRun" (
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,

    PRIMARY KEY ("projectId", "key")
);

-- CreateTable
CREATE TABLE "ToolRegistration" (
    "projectId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "declaration" TEXT NOT NULL,
    "changedAt" REAL NOT NULL,
    "breakerResets" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("projectId", "source", "name")
);

-- CreateTable
CREATE TABLE "PolicyVersion" (
    "projectId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "document" TEXT NOT NULL,
    "changes" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "at" REAL NOT NULL,

    PRIMARY KEY ("projectId", "version")
);

-- CreateTable
CREATE TABLE "LinkedEngine" (
    "projectId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "policyVersion" INTEGER,
    "dropped" REAL NOT NULL,
    "health" TEXT NOT NULL,
    "seenAt" REAL NOT NULL,

    PRIMARY KEY ("projectId", "id")
);

-- CreateIndex
CREATE UNIQUE INDEX "AuthUser_email_key" ON "AuthUser"("email");

-- CreateIndex
CREATE UNIQUE INDEX "AuthSession_token_key" ON "AuthSession"("token");

-- CreateIndex
CREATE INDEX "AuthSession_userId_idx" ON "AuthSession"("userId");

-- CreateIndex
CREATE INDEX "AuthAccount_userId_idx" ON "AuthAccount"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "Lesson_projectId_id_idx" ON "Lesson"("projectId", "id");

-- CreateIndex
CREATE INDEX "LedgerWrite_projectId_endedAt_idx" ON "LedgerWrite"("projectId", "endedAt");

-- CreateIndex
CREATE INDEX "AgentSession_projectId_sessionId_idx" ON "AgentSession"("projectId", "sessionId");

-- CreateIndex
CREATE INDEX "AgentSession_projectId_importId_startedAt_id_idx" ON "AgentSession"("projectId", "importId", "startedAt", "id");

-- CreateIndex
CREATE INDEX "AgentSession_storedAt_idx" ON "AgentSession"("storedAt");

-- CreateIndex
CREATE INDEX "AgentSession_holder_idx" ON "AgentSession"("holder");

-- CreateIndex
CREATE UNIQUE INDEX "AgentSession_projectId_key_key" ON "AgentSession"("projectId", "key");

-- CreateIndex
CREATE INDEX "EventBatch_storedAt_idx" ON "EventBatch"("storedAt");

-- CreateIndex
CREATE INDEX "LogFile_projectId_at_idx" ON "LogFile"("projectId", "at");

-- CreateIndex
CREATE INDEX "LogRecord_projectId_source_idx" ON "LogRecord"("projectId", "source");

-- CreateIndex
CREATE INDEX "LogRecord_projectId_id_idx" ON "LogRecord"("projectId", "id");

-- CreateIndex
CREATE INDEX "LogRecord_fileId_idx" ON "LogRecord"("fileId");

-- CreateIndex
CREATE UNIQUE INDEX "LogRecord_projectId_key_key" ON "LogRecord"("projectId", "key");
