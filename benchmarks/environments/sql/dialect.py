"""An action as SQLite statements, with MySQL's spellings translated. Nothing here runs SQL."""

import logging
import re
import sqlite3

_NAME = r"""(?:[`"]?\w+[`"]?\.)?[`"']?(?P<table>[^`"'\s]+|(?<=[`"'])[^`"']+)[`"']?"""
_ELSEWHERE = r"(?: (?:FROM|IN) \S+)?(?: LIKE '(?P<like>[^']*)')?"
_COMMENTS = re.compile(r"\A(?>\s++|(?:--|#)[^\n]*+|/\*.*?\*/)*+", re.S)
_TABLES = """SELECT name AS "Table" FROM sqlite_master WHERE type IN ('table', 'view')
    AND name NOT GLOB 'sqlite_*' AND name LIKE '{like}' ORDER BY name"""
# The table is named again in the last line so that one which does not exist is an error.
_COLUMNS = """SELECT name AS "Field", type AS "Type", iif("notnull" OR pk, 'NO', 'YES') AS "Null",
    iif(pk, 'PRI', '') AS "Key", (SELECT "table" || coalesce('.' || "to", '') FROM pragma_foreign_key_list('{table}')
        WHERE "from" = name COLLATE NOCASE) AS "References"
    FROM pragma_table_info('{table}') WHERE name LIKE '{like}' AND NOT EXISTS (SELECT 1 FROM `{table}` LIMIT 0)"""
_DEFINITION = """SELECT name AS "Table", sql AS "Create Table" FROM sqlite_master
    WHERE name = '{table}' COLLATE NOCASE AND NOT EXISTS (SELECT 1 FROM `{table}` LIMIT 0)"""
_COMMANDS = {
    rf"(?:SHOW (?:FULL )?TABLES{_ELSEWHERE}|\.tables)": _TABLES,
    rf"(?:DESC(?:RIBE)?(?: TABLE)?|SHOW (?:FULL )?(?:COLUMNS|FIELDS) (?:FROM|IN)) {_NAME}{_ELSEWHERE}": _COLUMNS,
    rf"(?:SHOW CREATE TABLE|\.schema) {_NAME}": _DEFINITION,
    r"\.schema": "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT GLOB 'sqlite_*'",
    r"SHOW (?:DATABASES|SCHEMAS)": """SELECT 'main' AS "Database\"""",
    r"USE \S+": "PRAGMA no_such_pragma",
}
_DATE_PARTS = {"Year": "%Y", "Month": "%m", "Day": "%d", "DayOfMonth": "%d", "Hour": "%H", "Minute": "%M"}


def statements_of(action: str) -> list[tuple[str, ...]]:
    """For each statement, the variants to try in order: as written first, then its translations."""
    return [_spellings(statement) for statement in split(action)]


def split(action: str) -> list[str]:
    statements, pending = [], ""
    for piece in action.replace("\0", "\ufffd").encode(errors="replace").decode().split(";"):
        pending += f"{piece};"
        if sqlite3.complete_statement(pending):
            statements.append(pending)
            pending = ""
    bare = (_COMMENTS.sub("", statement.removesuffix(";")).strip() for statement in [*statements, pending])
    return [statement for statement in bare if statement]


def _spellings(statement: str) -> tuple[str, ...]:
    for pattern, query in _COMMANDS.items():
        if found := re.fullmatch(pattern, " ".join(statement.split()), re.IGNORECASE):
            return (query.format(table=found.groupdict().get("table"), like=found.groupdict().get("like") or "%"),)
    translated = _from_mysql(statement)
    return (statement, translated) if translated and translated != statement else (statement,)


def _from_mysql(statement: str) -> str | None:
    import sqlglot
    from sqlglot import exp

    def mend(node: exp.Expression) -> exp.Expression:
        """Rewrite the constructs that sqlglot leaves untranslated and SQLite lacks."""
        name = type(node).__name__
        if isinstance(node, exp.Extract):
            name, node = (
                node.name.title(),
                exp.Paren(this=node.expression) if node.name.title() in _DATE_PARTS else node,
            )
        if name in _DATE_PARTS:
            return exp.cast(exp.Anonymous(this="strftime", expressions=[text(_DATE_PARTS[name]), node.this]), "INTEGER")
        if isinstance(node, exp.Left):
            return exp.Anonymous(this="substr", expressions=[node.this, exp.Literal.number(1), node.expression])
        if isinstance(node, exp.Right):
            return exp.Anonymous(this="substr", expressions=[node.this, exp.Neg(this=exp.paren(node.expression))])
        if isinstance(node, exp.CurrentSchema | exp.CurrentDatabase):
            return text("main")
        if isinstance(node, exp.CurrentTimestamp) or (isinstance(node, exp.Anonymous) and node.name.upper() == "NOW"):
            return exp.CurrentTimestamp()
        if isinstance(node, exp.DateAdd | exp.DateSub):
            sign, unit = "-" if isinstance(node, exp.DateSub) else "+", node.text("unit").lower()
            if node.expression.is_string or node.expression.is_number:
                shift = text(f"{sign}{node.expression.name} {unit}")
                return exp.Anonymous(
                    this="date" if unit in ("day", "month", "year") else "datetime", expressions=[node.this, shift]
                )
        return node

    text = exp.Literal.string
    # It would log the model's text whenever it meets something that it does not know.
    logging.getLogger("sqlglot").setLevel(logging.CRITICAL)
    try:
        tree = sqlglot.parse_one(statement, read="mysql")
        # From the leaves up, since a node that is replaced is not searched.
        for node in reversed(list(tree.walk())):
            if isinstance(node, exp.Expression) and (mended := mend(node)) is not node:
                node.replace(mended)
        return tree.sql(dialect="sqlite")
    except Exception:  # On malformed text sqlglot raises more than its own errors. SQLite then names the mistake.
        return None
