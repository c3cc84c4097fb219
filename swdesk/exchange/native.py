"""swdesk's own JSON, which loses nothing."""

import base64
import io
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json

from swdesk.core.bundle import Bundle
from swdesk.core.campaign import Campaign, Document
from swdesk.core.errors import UserError, explain
from swdesk.core.portrait import MOST_PIXELS, Portrait
from swdesk.core.reading import quoted
from swdesk.core.rules import Rules
from swdesk.core.sheet import Named, Sheet
from swdesk.systems import get_system, read_sheet

FORMAT = "swdesk"
VERSION = 1

RecordT = TypeVar("RecordT", bound=Named)


def to_bytes(bundle: Bundle) -> bytes:
    data = {
        "format": FORMAT,
        "version": VERSION,
        "campaigns": bundle.campaigns,
        "sheets": bundle.sheets,
        "documents": bundle.documents,
        "portraits": {portrait.id: base64.b64encode(portrait.data).decode() for portrait in bundle.portraits},
    }
    return to_json(data, indent=1, by_alias=False) + b"\n"


def is_native(data: object) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def from_data(data: Mapping[str, Any]) -> Bundle:
    """The bundle in parsed JSON. A sheet's `portrait_id` names one of its portraits unless the file lacks it."""
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise UserError("its “version” is missing or is not a whole number.")
    if version > VERSION:
        raise UserError(
            f"it was saved by a newer swdesk, in format version {version}. This one reads up to version {VERSION}: "
            "update swdesk to import it."
        )
    campaigns = _records(data, "campaigns", _read_campaign)
    rules = {campaign.id: Rules(get_system(campaign.system), campaign) for campaign in campaigns}
    sheets = _records(data, "sheets", lambda body: _read_sheet(body, rules))
    documents = _records(data, "documents", Document.model_validate)
    uses = Counter(record.id for record in (*campaigns, *sheets, *documents))
    if doubled := [record_id for record_id, count in uses.items() if count > 1]:
        raise UserError(f"two of its records have the id {quoted(doubled[0])}.")
    portraits = _portraits(data.get("portraits", {}))
    # A picture is stored under its digest, whatever a hand-edited file calls it.
    digests: dict[str | None, str] = {key: portrait.id for key, portrait in portraits.items()}
    sheets = tuple(sheet.evolve(portrait_id=digests.get(sheet.portrait_id, sheet.portrait_id)) for sheet in sheets)
    return Bundle(sheets, campaigns, documents, tuple(portraits.values()))


def _records(data: Mapping[str, Any], key: str, read: Callable[[dict[str, Any]], RecordT]) -> tuple[RecordT, ...]:
    bodies, records = data.get(key, []), []
    if not isinstance(bodies, list) or not all(isinstance(body, dict) for body in bodies):
        raise UserError(f"its “{key}” is not a list of records.")
    for number, body in enumerate(bodies, 1):
        try:
            records.append(read(body))
        except (UserError, ValidationError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else error
            raise UserError(f"{key[:-1]} {number}, {quoted(str(body.get('name') or 'no name'))}: {cause}") from None
    return tuple(records)


def _read_campaign(body: dict[str, Any]) -> Campaign:
    # It brings in the content packs, which writing a file never needs.
    from swdesk.exchange.campaign_check import check_rules

    campaign = Campaign.model_validate(body)
    check_rules(campaign)
    return campaign


def _read_sheet(body: dict[str, Any], rules: Mapping[str, Rules]) -> Sheet:
    sheet = read_sheet(body)
    system, own = get_system(sheet.system), rules.get(sheet.campaign_id)
    if own and own.system is not system:
        raise UserError(f"its campaign plays {own.system.title}, and it is not a sheet of that game.")
    # What house rules keep on a sheet is checked only when they read it, which may be long after the import.
    if keepers := {rule_id for rule_id in _rules_with_data(body) if system.find_rule(rule_id)}:
        system.view(sheet, system.rules(*sorted(keepers))).as_json()
    for rule in filter(None, map(system.find_rule, sheet.rule_data)):
        for shape in (shape for holder, shape in rule.extends.items() if isinstance(sheet, holder)):
            rule.data(sheet, shape)
    return sheet


def _rules_with_data(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(kept := value.get("rule_data"), dict):
            yield from kept
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _rules_with_data(inner)


def _portraits(encoded: object) -> dict[str, Portrait]:
    if not isinstance(encoded, dict):
        raise UserError("its “portraits” is not a set of pictures by id.")
    return {key: _portrait(key, text) for key, text in encoded.items()}


def _portrait(key: str, text: Any) -> Portrait:
    from PIL import Image

    try:
        data = base64.b64decode(text)
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(io.BytesIO(data), formats=("PNG", "JPEG")) as picture,
        ):
            if picture.width * picture.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            picture.load()
    except (OSError, ValueError, TypeError, SyntaxError, Image.DecompressionBombError):
        raise UserError(f"the portrait {quoted(key)} is not a whole PNG or JPEG picture of a usable size.") from None
    return Portrait(data)
