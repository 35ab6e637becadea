# From the top of the checkout: docker build -f deploy/Dockerfile -t golf .
FROM python:3.13-slim

# Debian's Redis lets the image run alone, with its games in the /data volume.
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home golf \
    && install -d -o golf -m 700 /data

COPY pyproject.toml constraints.txt LICENSE README.md /src/
COPY game /src/game
COPY golfsite /src/golfsite
COPY static /src/static
COPY templates /src/templates
RUN pip install --no-cache-dir -c /src/constraints.txt /src

USER golf
# Fetches esbuild and bundles the scripts now, so that a container needs no network to start.
RUN python -c "import golfsite.asgi"
ENV GOLF_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["tini", "--", "golf"]
CMD ["serve", "--host", "0.0.0.0"]
