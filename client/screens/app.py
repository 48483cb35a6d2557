"""`tichu-join` on the full screen."""

from tichu.client.screens.live.desk import Desk
from tichu.client.screens.live.root import Root
from tichu.client.screens.stage import Stage
from tichu.client.screens.terminal import show
from tichu.client.session.connection import Connection
from tichu.client.settings import Settings


async def run_screen(connection: Connection, settings: Settings) -> None:
    """Returns when the player leaves or is shut out. Raises the connection's failure, if any."""
    stage = Stage(settings)
    stage.open(Root(Desk(stage, connection)))

    def changed() -> None:
        if connection.failure or connection.session.shut_out:
            stage.quit()
        stage.refresh()  # not only when drawing, which may skip a state
        stage.redraw()

    connection.watchers.append(changed)
    try:
        await show(stage)
    finally:
        connection.watchers.remove(changed)
    if connection.failure:
        raise connection.failure
