from accounts.models.tokens import ApiToken
from accounts.models.user import Role, User

__all__ = ["ApiToken", "Role", "User"]
