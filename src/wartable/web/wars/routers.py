"""All that is served of wars."""

from wartable.web.wars import api, battle_pages, collection_pages, pages, seat_pages, unit_pages

WAR_ROUTERS = (
    api.router,
    pages.router,
    battle_pages.router,
    unit_pages.router,
    seat_pages.router,
    collection_pages.router,
)
