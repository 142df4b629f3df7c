FROM node:26-slim AS build
WORKDIR /app
COPY . .
# The engine is bundled by now. Left in as a workspace, it would keep every agent framework as its peer.
RUN npm run build && npm pkg delete workspaces devDependencies && npm prune --omit=dev --ignore-scripts

FROM node:26-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/out out
COPY --from=build /app/prisma/migrations prisma/migrations
RUN install -d -o node -g node -m 700 /data && chmod +x dist/cli.js && ln -s /app/dist/cli.js /usr/local/bin/forerun

# Set FORERUN_PUBLIC_URL when you run it: the server answers to no other name.
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 FORERUN_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --start-period=20s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["forerun"]
CMD ["serve"]
