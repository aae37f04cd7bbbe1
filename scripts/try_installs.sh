#!/usr/bin/env bash
# Installs Kingsafe as its users do, and uses it outside the checkout. `make installs` runs this.
set -euo pipefail
project=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

install() {
    echo "== $*"
    rm -rf env ./*.db*
    "$UV" venv --quiet env
    "$UV" pip install --quiet --python env "$@"
}

run_examples() {
    for name in "$@"; do env/bin/python "$project/examples/$name.py" >/dev/null; done
}

git clone --quiet "$project" clone
"$UV" build --quiet clone --out-dir dist  # the sdist, and then a wheel from that
wheel=$(realpath dist/*.whl)

install "$wheel" mypy
run_examples explain_a_move invent_a_piece play_the_bot
env/bin/kingsafe analyse startpos --variant capablanca >/dev/null
env/bin/mypy --strict "$project"/examples/{explain_a_move,invent_a_piece,play_the_bot,embed_the_service}.py

install "$wheel[data]" pandas
run_examples pgn_to_dataframe self_play training_batches

install "$wheel[dask]"
run_examples query_with_dask

install "$wheel[envs]"
run_examples train_a_policy

install "$wheel[pictures]"
env/bin/python -c "import kingsafe; kingsafe.save_picture(kingsafe.Board(), 'start.png')"
echo "1. e4 e5 *" | env/bin/kingsafe pgn animate - -o game.gif

install "$wheel[train]"
env/bin/kingsafe train --variant gardner --minutes 0.1 >/dev/null

install "$wheel[swiss]"
env/bin/python -c "
from kingsafe.competition import Tournament
cup = Tournament('Cup', 1)
cup.join('Ann'), cup.join('Bob'), cup.pair()"

install "$wheel[store]"
run_examples embed_the_service

install "$wheel[postgres]"
env/bin/python -c "import psycopg, kingsafe.service.store.sql"

install "$wheel[server]"
env/bin/kingsafe user add ann >/dev/null
env/bin/python -c "
from kingsafe import GameService, server
with GameService('sqlite:///kingsafe.db') as service:
    server.create_app(service, page=True).openapi()"

install pip
env/bin/pip install --quiet "git+file://$project"
run_examples explain_a_move invent_a_piece
echo "Every install works."
