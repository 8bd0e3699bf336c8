FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp && npm install --global --prefix /opt/navlog /tmp/navlog-*.tgz

FROM node:24-slim
COPY --from=build /opt/navlog /opt/navlog
RUN install -d -o node -g node /data
USER node
WORKDIR /data
VOLUME /data
ENV PATH=/opt/navlog/bin:$PATH NAVLOG_HOST=0.0.0.0
EXPOSE 4318 4319
ENTRYPOINT ["navlog"]
CMD ["serve"]
