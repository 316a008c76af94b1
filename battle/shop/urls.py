from django.urls import path

from battle.shop import views

urlpatterns = [
    path("shop/", views.shop, name="shop"),
    path("shop/<slug:kind>/<slug:item_id>/", views.item_page, name="item"),
    path("shop/<slug:kind>/<slug:item_id>/buy/", views.buy_item, name="buy_item"),
]
