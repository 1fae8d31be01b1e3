# OPM_IMAGE is the Operator Framework's opm image, or any that has /bin/opm.
ARG OPM_IMAGE=opm
FROM $OPM_IMAGE
COPY machine-doctor /configs/machine-doctor
RUN ["/bin/opm", "serve", "/configs", "--cache-dir=/tmp/cache", "--cache-only"]
LABEL operators.operatorframework.io.index.configs.v1=/configs
ENTRYPOINT ["/bin/opm"]
CMD ["serve", "/configs", "--cache-dir=/tmp/cache"]
