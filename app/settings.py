"""Settings, from PLYGROUND_* environment variables."""

import re
from dataclasses import fields
from pathlib import Path
from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.capacity import cores_to_use
from engine.limits import DEFAULT_LIMITS, Limits


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PLYGROUND_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    root_path: str = ""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    workers: PositiveInt = Field(default_factory=cores_to_use)
    max_queue: NonNegativeInt = 256
    max_wait_seconds: PositiveFloat = 60
    cache_bytes: NonNegativeInt = 32 * 1024 * 1024
    cors_origins: str = "*"

    runs_folder: Path = Path("runs")
    instructor_token: SecretStr | None = None
    max_runs: PositiveInt = 1
    run_workers: PositiveInt | None = None
    run_scheduler: str | None = None
    max_upload_bytes: PositiveInt = 256 * 1024 * 1024
    max_upload_files: PositiveInt = 50_000
    max_picture_pixels: PositiveInt = 50_000_000

    max_body_bytes: PositiveInt = 4 * 1024 * 1024
    max_nodes: PositiveInt = DEFAULT_LIMITS.max_nodes
    # The ceilings keep the search within Python's stack, and every value within a double.
    max_plies: int = Field(DEFAULT_LIMITS.max_plies, ge=1, le=400)
    max_number_digits: int = Field(DEFAULT_LIMITS.max_number_digits, ge=1, le=100)
    max_exponent: int = Field(DEFAULT_LIMITS.max_exponent, ge=0, le=100)
    max_fraction_digits: int = Field(DEFAULT_LIMITS.max_fraction_digits, ge=1, le=1_200)
    max_name_length: PositiveInt = DEFAULT_LIMITS.max_name_length
    max_trace_nodes: NonNegativeInt = DEFAULT_LIMITS.max_trace_nodes
    max_figure_nodes: PositiveInt = DEFAULT_LIMITS.max_figure_nodes
    max_variants: PositiveInt = DEFAULT_LIMITS.max_variants
    max_search_seconds: PositiveFloat = DEFAULT_LIMITS.max_search_seconds

    @field_validator("instructor_token")
    @classmethod
    def _fit_for_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        if token is not None and not re.fullmatch("[!-~]+", token.get_secret_value()):
            raise ValueError("use only English letters, digits and punctuation, with no space")
        return token

    @property
    def limits(self) -> Limits:
        return Limits(**{limit.name: getattr(self, limit.name) for limit in fields(Limits)})
