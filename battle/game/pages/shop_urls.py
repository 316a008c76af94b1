from django.urls import path

from battle.game.pages import shop as views

urlpatterns = [
    path("shop/", views.shop, name="shop"),
    path("shop/<slug:kind>/<slug:item_id>/", views.item_page, name="item"),
    path("shop/<slug:kind>/<slug:item_id>/buy/", views.buy_item, name="buy_item"),
]
