# This file has not been built or run. See docs/hosting.md.
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[metrics,postgres]" \
    && useradd --uid 10001 --home-dir /data holecard \
    && install -d -m 700 -o holecard -g holecard /data

USER 10001
WORKDIR /data
VOLUME /data
# The SQLite file and its backups go in /data/holecard.
ENV XDG_DATA_HOME=/data

ENTRYPOINT ["holecard"]
CMD ["run"]
