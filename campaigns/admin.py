from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.accounts import recheck_access
from campaigns.models import Link, User
from campaigns.text import fold

admin.site.unregister(Group)


class FoldedSearch(admin.ModelAdmin):
    """Searches a stored folded key, since the databases do not fold Cyrillic alike."""

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        return super().get_search_results(request, queryset, fold(search_term.replace("\0", "")))


class AccountChangeForm(UserChangeForm):
    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(key=fold(username)).exclude(pk=self.instance.pk).exists():
            raise ValidationError(_("This name is taken. Choose another."))
        return username


@admin.register(User)
class UserAdmin(FoldedSearch, DjangoUserAdmin):
    """Accounts with a password. They are made by invitation, and guests belong to their tables' GMs."""

    form = AccountChangeForm
    fieldsets = [
        (None, {"fields": ["username", "password", "is_active", "may_start_campaigns", "is_staff", "is_superuser"]})
    ]
    list_display = ["username", "may_start_campaigns", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_active"]
    search_fields = ["key"]
    ordering = ["key"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).filter(is_guest=False)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # it could leave a campaign with no GM; switch the account off

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The one hook that both an edit and a new password pass through."""
        Link.objects.filter(user=obj).delete()
        recheck_access(obj.pk)
        return super().log_change(request, obj, message)
