FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
# For checking PostgreSQL's certificate.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/target/release/dizhu /usr/local/bin/dizhu
RUN useradd --system --uid 991 dizhu && install --directory --owner dizhu --mode 700 /data
USER 991
ENV DIZHU_HOST=0.0.0.0 DIZHU_DATA=/data DIZHU_LOG=info
VOLUME /data
EXPOSE 1991
ENTRYPOINT ["dizhu"]
CMD ["serve"]
