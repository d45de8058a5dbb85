"""A player made of code, which reads the world and answers with a keyboard's commands."""

from core.bot.bot import Bot
from core.bot.skill import HUMAN, PERFECT, SKILLS, Skill

__all__ = ["HUMAN", "PERFECT", "SKILLS", "Bot", "Skill"]
