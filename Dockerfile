# docker build -t chessbot .                      the bot alone
# docker build -t chessbot --target stockfish .   with Stockfish, which level 8 and reviews then prefer
ARG BUILD_IMAGE=golang:1.26
ARG BASE_IMAGE=scratch
ARG DEBIAN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=""
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/chessbot ./cmd/chessbot \
	&& mkdir /out/data

FROM ${DEBIAN_IMAGE} AS stockfish
RUN apt-get update \
	&& apt-get install -y --no-install-recommends ca-certificates stockfish \
	&& rm -rf /var/lib/apt/lists/*
COPY --from=build /out/chessbot /chessbot
COPY --from=build --chown=65532:65532 /out/data /data
ENV CHESSBOT_ENGINE=/usr/games/stockfish
USER 65532:65532
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/chessbot"]

FROM ${BASE_IMAGE} AS chessbot
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/chessbot /chessbot
COPY --from=build --chown=65532:65532 /out/data /data
# The console's temporary files; the image has no /tmp.
ENV TMPDIR=/data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/chessbot"]
