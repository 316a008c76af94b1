from accounts.models.ledger import LedgerEntry, Payment, PlayerResource
from accounts.models.moderation import AdminAct, Aspect, Complaint, FormerEmail, Takedown
from accounts.models.player import DailyLogin, Direction, PlayerAchievement, PlayerPosition, PlayerSettings, PlayerStats
from accounts.models.seasons import Season, SeasonPlace
from accounts.models.site import Invitation, SitePolicy
from accounts.models.social import FriendRequest, Friendship, Notice
from accounts.models.standings import Board, Standing, Tally
from accounts.models.taps import Tap
from accounts.models.tokens import ApiToken
from accounts.models.user import NameTail, Role, User

__all__ = [
    "AdminAct",
    "ApiToken",
    "Aspect",
    "Board",
    "Complaint",
    "DailyLogin",
    "Direction",
    "FormerEmail",
    "FriendRequest",
    "Friendship",
    "Invitation",
    "LedgerEntry",
    "NameTail",
    "Notice",
    "Payment",
    "PlayerAchievement",
    "PlayerPosition",
    "PlayerResource",
    "PlayerSettings",
    "PlayerStats",
    "Role",
    "Season",
    "SeasonPlace",
    "SitePolicy",
    "Standing",
    "Takedown",
    "Tally",
    "Tap",
    "User",
]
