"""The `llmexec` command: Django's, after the home folder has been prepared."""

import json
import os
import sys

from llmexec_site.operations.quick_start import collect_rarely

# These work on the code, or on the schema itself.
UNPREPARED = {"help", "version", "check", "makemigrations", "migrate", "showmigrations", "sqlmigrate", "collectstatic"}
# These migrate at a moment of their own choosing.
SELF_PREPARING = {"doctor", "restore"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "llmexec_site.settings"
    collect_rarely()
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, get_commands
    from django.db import OperationalError

    from llmexec_site.cli_help import print_overview
    from runs.safeguards.worker_health import describe_full_disk, is_from_full_disk

    arguments = sys.argv[1:]
    try:
        django.setup()
        if arguments in ([], ["help"], ["--help"], ["-h"]):
            return print_overview()
        if arguments == ["--version"]:
            from runs.versions import llmexec_version

            return print(llmexec_version())
        if arguments[0].replace("-", "_") in get_commands():
            arguments[0] = arguments[0].replace("-", "_")
            if arguments[0] not in UNPREPARED | SELF_PREPARING and not {"-h", "--help"} & {*arguments}:
                from llmexec_site.operations.prepare import load_bundled, migrate

                migrate()
                if arguments[0] == "runserver":
                    load_bundled()
        execute_from_command_line(["llmexec", *arguments])
    except ImproperlyConfigured as error:
        fail(str(error))
    except KeyboardInterrupt as error:
        message = f"Interrupted. {error}".strip()
        if "--json" in sys.argv:
            print(json.dumps({**getattr(error, "result", {}), "interrupted": True, "error": message}))
        print(message, file=sys.stderr)
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (OperationalError, OSError) as error:
        if is_from_full_disk(error):
            fail(f"{describe_full_disk(error)} Free some space, and try again.")
        if isinstance(error, OSError):
            raise
        fail(f"The database cannot be used: {str(error).strip()}")


def fail(message: str) -> None:
    if "--json" in sys.argv:
        print(json.dumps({"error": message}))
    sys.exit(f"Error: {message}")
