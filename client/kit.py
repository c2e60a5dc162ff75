"""What a game's `window.py` may use of the window."""

from .gfx import look, motion, scenery, text
from .gfx.art import PALETTE, sprite
from .gfx.display import HEIGHT, WIDTH, Point
from .gfx.dither import beam, fade, glow, shade
from .gfx.pictures import fitted
from .screens.match.scene import Scene, Sender
from .ui.app import STILL, TICKING, App, Screen
from .ui.buttons import Button, Tile
from .ui.dialogs import Action, Dialog, Gallery, GalleryItem
from .ui.field import Draft, Field
from .ui.widget import Touch, Widget, digit

__all__ = [
    "HEIGHT",
    "PALETTE",
    "STILL",
    "TICKING",
    "WIDTH",
    "Action",
    "App",
    "Button",
    "Dialog",
    "Draft",
    "Field",
    "Gallery",
    "GalleryItem",
    "Point",
    "Scene",
    "Screen",
    "Sender",
    "Tile",
    "Touch",
    "Widget",
    "beam",
    "digit",
    "fade",
    "fitted",
    "glow",
    "look",
    "motion",
    "scenery",
    "shade",
    "sprite",
    "text",
]
