FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN mkdir /package && npm pack --pack-destination /package

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends bubblewrap ca-certificates git tini \
  && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/package,target=/package \
  npm install --global --ignore-scripts --no-audit --no-fund /package/*.tgz \
  && npm cache clean --force \
  && install --directory --owner node --group node --mode 700 /data

USER node
WORKDIR /home/node
ENV CONTROL_CENTER_HOME=/data HOST=0.0.0.0 PORT=3000
VOLUME /data
EXPOSE 3000
# Something must reap what git and Postgres leave behind, and Node does not.
ENTRYPOINT ["tini", "--", "control-center"]
CMD ["start", "--no-open"]
