-- CreateTable
CREATE TABLE "AuthUser" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AuthUser_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuthSession" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AuthSession_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuthAccount" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AuthAccount_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuthVerification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AuthVerification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuthSecret" (
    "id" INTEGER NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "AuthSecret_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "email" TEXT,
    "role" TEXT NOT NULL,
    "invitedBy" TEXT NOT NULL,
    "expiresAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "scopes" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "lastUsedAt" DOUBLE PRECISION,
    "revokedAt" DOUBLE PRECISION,

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AccessChange" (
    "id" SERIAL NOT NULL,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "AccessChange_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LearnedModel" (
    "projectId" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "body" TEXT,
    "savedAt" DOUBLE PRECISION,
    "trainer" TEXT,
    "leaseUntil" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "LearnedModel_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "Lesson" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "Lesson_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Instance" (
    "id" TEXT NOT NULL,
    "seenAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Instance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Notice" (
    "id" DOUBLE PRECISION NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "sender" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "Notice_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LedgerWrite" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "instanceId" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "endedAt" DOUBLE PRECISION,

    CONSTRAINT "LedgerWrite_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SharedSetting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "SharedSetting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Connector" (
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "definition" TEXT NOT NULL,
    "version" DOUBLE PRECISION NOT NULL,
    "updatedBy" TEXT NOT NULL,
    "updatedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Connector_pkey" PRIMARY KEY ("projectId","name")
);

-- CreateTable
CREATE TABLE "GatewayKey" (
    "id" INTEGER NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "GatewayKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AgentSession" (
    "id" INTEGER NOT NULL,
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "control" INTEGER NOT NULL,
    "startedAt" DOUBLE PRECISION NOT NULL,
    "lastAt" DOUBLE PRECISION NOT NULL,
    "storedAt" DOUBLE PRECISION NOT NULL,
    "holder" TEXT,
    "bytes" DOUBLE PRECISION NOT NULL,
    "tags" TEXT NOT NULL,
    "search" TEXT NOT NULL,
    "state" TEXT NOT NULL,

    CONSTRAINT "AgentSession_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AgentEvent" (
    "session" INTEGER NOT NULL,
    "seq" INTEGER NOT NULL,
    "preview" TEXT NOT NULL,
    "body" TEXT,

    CONSTRAINT "AgentEvent_pkey" PRIMARY KEY ("session","seq")
);

-- CreateTable
CREATE TABLE "EventBatch" (
    "projectId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "storedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "EventBatch_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateTable
CREATE TABLE "EventLog" (
    "projectId" TEXT NOT NULL,
    "bytes" DOUBLE PRECISION NOT NULL,
    "longestMs" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "EventLog_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "Rollup" (
    "projectId" TEXT NOT NULL,
    "grain" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "bucket" DOUBLE PRECISION NOT NULL,
    "tool" TEXT NOT NULL,
    "sums" TEXT NOT NULL,

    CONSTRAINT "Rollup_pkey" PRIMARY KEY ("projectId","grain","agent","bucket","tool")
);

-- CreateTable
CREATE TABLE "InstanceWaste" (
    "projectId" TEXT NOT NULL,
    "minute" DOUBLE PRECISION NOT NULL,
    "instanceId" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "calls" DOUBLE PRECISION NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "InstanceWaste_pkey" PRIMARY KEY ("projectId","minute","instanceId","tool")
);

-- CreateTable
CREATE TABLE "LogFile" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT,
    "at" DOUBLE PRECISION NOT NULL,
    "added" INTEGER NOT NULL DEFAULT 0,
    "known" INTEGER NOT NULL DEFAULT 0,
    "bytes" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "summary" TEXT,

    CONSTRAINT "LogFile_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LogRecord" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "LogRecord_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LogTool" (
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "definition" TEXT NOT NULL,
    "readOnly" BOOLEAN,

    CONSTRAINT "LogTool_pkey" PRIMARY KEY ("projectId","name")
);

-- CreateTable
CREATE TABLE "LogReport" (
    "projectId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "reportId" TEXT,
    "body" TEXT,
    "models" TEXT,
    "job" TEXT,

    CONSTRAINT "LogReport_pkey" PRIMARY KEY ("projectId")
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
    "startAt" DOUBLE PRECISION,
    "sources" TEXT NOT NULL,

    CONSTRAINT "LogRun_pkey" PRIMARY KEY ("reportId","position")
);

-- CreateTable
CREATE TABLE "LearnedRun" (
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,

    CONSTRAINT "LearnedRun_pkey" PRIMARY KEY ("projectId","key")
);

-- CreateTable
CREATE TABLE "ToolRegistration" (
    "projectId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "declaration" TEXT NOT NULL,
    "changedAt" DOUBLE PRECISION NOT NULL,
    "breakerResets" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "ToolRegistration_pkey" PRIMARY KEY ("projectId","source","name")
);

-- CreateTable
CREATE TABLE "PolicyVersion" (
    "projectId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "document" TEXT NOT NULL,
    "changes" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "PolicyVersion_pkey" PRIMARY KEY ("projectId","version")
);

-- CreateTable
CREATE TABLE "LinkedEngine" (
    "projectId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "policyVersion" INTEGER,
    "dropped" DOUBLE PRECISION NOT NULL,
    "health" TEXT NOT NULL,
    "seenAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "LinkedEngine_pkey" PRIMARY KEY ("projectId","id")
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

-- AddForeignKey
ALTER TABLE "AuthSession" ADD CONSTRAINT "AuthSession_userId_fkey" FOREIGN KEY ("userId") REFERENCES "AuthUser"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuthAccount" ADD CONSTRAINT "AuthAccount_userId_fkey" FOREIGN KEY ("userId") REFERENCES "AuthUser"("id") ON DELETE CASCADE ON UPDATE CASCADE;
