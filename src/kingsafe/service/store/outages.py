"""The stored heartbeat and outages. `kingsafe.service.uptime` says what they mean."""

from __future__ import annotations

from sqlalchemy import Connection, delete, insert, select, update

from kingsafe.service.store import Heartbeat, Outage
from kingsafe.service.store.schema import heartbeat, outages


def store_heartbeat(connection: Connection, beat: Heartbeat) -> None:
    last = connection.scalar(select(heartbeat.c.at).with_for_update())
    if last is None or last < beat.at:
        connection.execute(update(heartbeat).values(at=beat.at))
    if beat.running_since is not None:
        connection.execute(
            delete(outages).where(
                outages.c.is_presumed,
                outages.c.ended > beat.running_since,
                outages.c.began >= beat.running_since,
            )
        )
    elif last is not None and last < beat.at:
        connection.execute(insert(outages).values(began=last, ended=beat.at, is_presumed=True))
    if beat.witnessed:
        rows = [{**outage._asdict(), "is_presumed": False} for outage in beat.witnessed]
        connection.execute(insert(outages), rows)


def outages_after(connection: Connection, moment: float) -> list[Outage]:
    later = select(outages.c.began, outages.c.ended).where(outages.c.ended > moment)
    return [Outage(*row) for row in connection.execute(later.order_by(outages.c.ended))]
