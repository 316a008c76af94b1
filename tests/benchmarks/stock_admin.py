"""The site's URLs with Django's own admin beside them, as the yardstick for bench_editing. Never served."""

from django.contrib import admin
from django.urls import path

from workshop.content.kinds import KINDS
from workshop.pages.editor.listing import PAGE_SIZE
from workshop.site import urls


class OpenSite(admin.AdminSite):
    def has_permission(self, request):
        return request.user.is_authenticated


class OpenAdmin(admin.ModelAdmin):
    """Our accounts have roles instead of permissions, which spares the admin its permission queries."""

    def allowed(self, request, record=None):
        return True

    has_module_permission = has_view_permission = has_add_permission = allowed
    has_change_permission = has_delete_permission = allowed


# The first is the admin as it comes; the second lists as few rows as our page does.
stock, short = OpenSite("admin"), OpenSite("short_admin")
for kind in KINDS.values():
    fields = [kind.model._meta.get_field(kind.specs[name].column).name for name in ("id", "name", *kind.headline)]
    options = {"list_display": fields, "search_fields": ["id", "name", "name_zh"], "ordering": ["id_key"]}
    stock.register(kind.model, OpenAdmin, **options)
    short.register(kind.model, OpenAdmin, list_per_page=PAGE_SIZE, **options)

urlpatterns = [path("admin/", stock.urls), path("short-admin/", short.urls), *urls.urlpatterns]
