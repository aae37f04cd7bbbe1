"""For whoever runs the server."""

from fastapi import APIRouter
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import select
from starlette.responses import PlainTextResponse, Response

from kingsafe.server import shapes
from kingsafe.server.callers import TheClub
from kingsafe.service.store.schema import heartbeat

router = APIRouter(tags=["operations"])


@router.head("/health", include_in_schema=False)
@router.get("/health")
def health(club: TheClub) -> shapes.Ok:
    """Ok if the database can be read and written, and otherwise 503."""
    club.referee.require_ready()
    with club.store.database.reading() as connection:
        connection.execute(select(heartbeat)).all()
    return {"ok": True}


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(club: TheClub) -> Response:
    """This worker's figures, for Prometheus."""
    return Response(generate_latest(club.metrics.registry), media_type=CONTENT_TYPE_LATEST)
