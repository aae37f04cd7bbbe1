"""The first tables."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Text,
    UniqueConstraint,
    text,
)

revision = "1"
down_revision = None


def upgrade() -> None:
    serial = BigInteger().with_variant(Integer, "sqlite")
    op.create_table(
        "kingsafe_games",
        Column("number", serial, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("created", Double, nullable=False),
        Column("white", Text, nullable=False),
        Column("black", Text, nullable=False),
        Column("terms", Text, nullable=False),
        Column("runs_by_itself", Boolean, nullable=False),
        Column("result", Text),
        Column("termination", Text),
        Index("kingsafe_games_white", "white", "number"),
        Index("kingsafe_games_black", "black", "number"),
    )
    for side in ("white", "black"):
        running = text("result IS NULL")
        op.create_index(
            f"kingsafe_running_{side}",
            "kingsafe_games",
            [side, "number"],
            sqlite_where=running,
            postgresql_where=running,
        )
    tended = text("result IS NULL AND runs_by_itself")
    op.create_index(
        "kingsafe_tended",
        "kingsafe_games",
        ["number"],
        sqlite_where=tended,
        postgresql_where=tended,
    )
    op.create_table(
        "kingsafe_events",
        Column("number", serial, primary_key=True),
        Column("game", BigInteger, ForeignKey("kingsafe_games.number"), nullable=False),
        Column("seq", Integer, nullable=False),
        Column("at", Double, nullable=False),
        Column("kind", Text, nullable=False),
        Column("color", Text),
        Column("text", Text),
        Column("clock", Double),
        UniqueConstraint("game", "seq", name="kingsafe_events_game_seq"),
    )
    heartbeat = op.create_table(
        "kingsafe_heartbeat",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("at", Double),
    )
    op.create_table(
        "kingsafe_outages",
        Column("number", serial, primary_key=True),
        Column("ended", Double, nullable=False, index=True),
        Column("began", Double, nullable=False),
        Column("is_presumed", Boolean, nullable=False),
    )

    op.create_table(
        "kingsafe_users",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("is_bot", Boolean, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "kingsafe_tokens",
        Column("hash", Text, primary_key=True),
        Column("user_id", Text, ForeignKey("kingsafe_users.id"), nullable=False, index=True),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "kingsafe_challenges",
        Column("id", Text, primary_key=True),
        Column("created", Double, nullable=False),
        Column("expires", Double, nullable=False, index=True),
        Column("kind", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("owner", Text, nullable=False, index=True),
        Column("challenger", Text, index=True),
        Column("invited", Text, index=True),
        Column("variant", Text, nullable=False),
        Column("fen", Text),
        Column("clock", Text),
        Column("color", Text),
        Column("final_color", Text, nullable=False),
        Column("reason", Text),
    )
    op.create_table(
        "kingsafe_presence",
        Column("subject", Text, primary_key=True),
        Column("worker", Text, primary_key=True, index=True),
        Column("left_at", Double),
    )
    op.create_table(
        "kingsafe_workers",
        Column("id", Text, primary_key=True),
        Column("seen", Double, nullable=False),
    )
    op.bulk_insert(heartbeat, [{"id": 1}])
