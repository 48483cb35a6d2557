"""`tichu-join` on the full screen."""

from tichu.client.session.connection import Connection
from tichu.client.settings import Settings
from tichu.client.ui.terminal.driver import show
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.live.root import Root
from tichu.client.ui.terminal.page_stack import PageStack


async def run_screen(connection: Connection, settings: Settings) -> None:
    """Returns when the player leaves or is shut out. Raises the connection's failure, if any."""
    stage = PageStack(settings)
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
