"""A player made of code. It reads the world and answers with the same commands as a keyboard."""

from core.bot.bot import Bot
from core.bot.skill import HUMAN, PERFECT, SKILLS, Skill

__all__ = ["HUMAN", "PERFECT", "SKILLS", "Bot", "Skill"]
