FROM python:3.11-slim AS build
RUN python -m venv /opt/cardclub
COPY . /source
RUN /opt/cardclub/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --system --uid 10001 --user-group cardclub && install -d -m 700 -o cardclub -g cardclub /data
COPY --from=build /opt/cardclub /opt/cardclub
ENV PATH=/opt/cardclub/bin:$PATH CARDCLUB_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["cardclub", "serve", "--host", "0.0.0.0"]
