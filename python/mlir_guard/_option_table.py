"""The options of Guard's passes, programs and Python functions.

Python reads this table as it is. utils/update-docs makes the C++ declarations and docs/options.md
from it. An option has a second row only where its meaning or its default is another.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Kind:
    python: type
    #: In C++; of an element, for a list.
    cpp: str
    #: What a number may be, from the least to one past the greatest.
    bounds: tuple[int, int] = (0, 2**31)
    #: Whether commas part the elements of a list. If not, the flag is repeated.
    has_commas: bool = False
    #: The words that it takes, each with its enumerator and its help.
    choices: Mapping[str, tuple[str, str]] = field(default_factory=dict)


SWITCH = Kind(bool, "bool")
ANSWER = Kind(bool, "llvm::cl::boolOrDefault")
REAL = Kind(float, "double")
MEGABYTES = Kind(int, "int64_t")
COUNT = Kind(int, "unsigned")
POSITIVE = Kind(int, "unsigned", bounds=(1, 2**31))
LARGE = Kind(int, "uint64_t", bounds=(0, 2**64))
TEXT = Kind(str, "std::string")
LIST = Kind(list, "std::string", has_commas=True)
REPEATED = Kind(list, "std::string")
REPORT_FORMAT = Kind(
    str,
    "ReportFormat",
    choices={
        "text": ("Text", "As MLIR diagnostics"),
        "json": ("Json", "As one JSON report"),
        "sarif": ("Sarif", "As SARIF 2.1.0"),
    },
)
PASS_SET = Kind(
    str,
    "fuzz::PassSet",
    choices={
        "all": ("All", "Both kinds"),
        "tosa": ("Tosa", "The passes on TOSA"),
        "later": ("Later", "Those after it: linalg, bufferization, scf, affine"),
    },
)

# The places where an option can be given.
PREVERIFY, TENSOR_PREVERIFY, REPAIR = "--tosa-preverify", "--tensor-preverify", "--tosa-repair"
ROBUST, ROBUST_PASS = "--robust", "--guard-robust"
INSERT_CHECKS, LOWER_CHECKS = "--guard-insert-checks", "--guard-lower-checks"
OPT, WRAP, FUZZ = "guard-opt", "guard-wrap", "guard-fuzz"
CHECK_COMMAND, RUN_COMMAND = "mlir-guard check", "mlir-guard run"
DIFF_COMMAND, DIFF = "mlir-guard diff", "diff()"
CHECK, OPTIMIZE, COMPARE, COMPILE = "check()", "optimize()", "compare()", "compile()"

_PREVERIFYING = (PREVERIFY, TENSOR_PREVERIFY, REPAIR)
_DIFFING = (DIFF_COMMAND, DIFF)
_PYTHON = (CHECK_COMMAND, RUN_COMMAND, CHECK, OPTIMIZE, COMPARE, COMPILE)
_COMPARING = (ROBUST, WRAP, CHECK_COMMAND, CHECK, OPTIMIZE)
_SELECTING = (*_PREVERIFYING, *_COMPARING, FUZZ)


@dataclass(frozen=True)
class Option:
    name: str
    kind: Kind
    #: What stands for the value in the help; empty for a switch.
    value: str
    places: tuple[str, ...]
    help: str
    default: bool | float | str | None = None
    #: The default in words, where it is worked out at run time.
    otherwise: str = ""
    #: Its name in C++, if not `name` in camel case.
    member: str = ""

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_")

    @property
    def stated_default(self) -> str:
        if self.otherwise or self.default is None:
            return self.otherwise
        return str(self.default).lower()

    @property
    def full_help(self) -> str:
        return self.help + (f" (default: {self.stated_default})" if self.stated_default else "")


# fmt: off
SECTIONS = {
    "Limits": [
        Option("timeout", REAL, "S", (ROBUST, *_PYTHON),
               "Seconds for one pass on one op, and for parsing and for printing; 0 is no limit",
               default=300),
        Option("timeout", REAL, "S", _PREVERIFYING,
               "In guard-opt, seconds for one later pass on one op; 0 is no limit", default=0,
               otherwise="20, plus 1 for each kilobyte of input up to 300, plus 1 for each "
                         "megabyte after that"),
        Option("timeout", REAL, "S", (WRAP,),
               "Seconds for each run of the tool; set it to catch a hang",
               default=0, otherwise="no limit"),
        Option("timeout", REAL, "S", (FUZZ,),
               "Seconds of processor time for one pass on one program", default=0.1),
        Option("timeout", REAL, "S", _DIFFING,
               "Seconds for each step of the frontend, the compiler or the reference; "
               "0 is no limit", default=300),
        Option("memory", MEGABYTES, "MB", (ROBUST, *_PREVERIFYING, WRAP, *_PYTHON, *_DIFFING),
               "Megabytes of resident memory; 0 is no limit", default=-1,
               otherwise="three quarters of the machine's, or of what the cgroup allows"),
        Option("memory", LARGE, "MB", (FUZZ,),
               "Megabytes of resident memory for one program; 0 is no limit", default=2048),
    ],
    "Rules": [
        Option("enable", LIST, "GLOB", _SELECTING, "Rules to switch on, such as spec-*"),
        Option("disable", LIST, "GLOB", (*_SELECTING, INSERT_CHECKS, RUN_COMMAND, COMPILE),
               "Rules to switch off"),
        Option("warnings-as-errors", SWITCH, "", (*_SELECTING, RUN_COMMAND, COMPARE, COMPILE),
               "Make errors of the warnings of rules; in Python and mlir-guard, of all warnings"),
        Option("before", LIST, "PASS", (*_PREVERIFYING, CHECK),
               "The passes that follow, in order, to try hazards on; also all, or a pipeline",
               otherwise="those that follow in guard-opt, or else canonicalize, for TOSA after "
                         "tosa-optional-decompositions"),
        Option("before", TEXT, "PASS,...", (CHECK_COMMAND,),
               "The passes that will follow, in order, to try hazards on",
               otherwise="the pipeline, or else tosa-optional-decompositions,canonicalize, with "
                         "warnings for what MLIR's usual lowering to linalg would hit"),
        Option("usual-lowering", SWITCH, "", (PREVERIFY,),
               "Also warn of the hazards of MLIR's passes from TOSA to linalg"),
        Option("max-per-rule", COUNT, "N", _PREVERIFYING,
               "Show this many findings of a rule, and count the rest; 0 shows all", default=10),
        Option("unsafe", SWITCH, "", (REPAIR,),
               "Also apply the repairs that guess at what was meant"),
        Option("required", SWITCH, "", (REPAIR,),
               "The result must be right: a hazard that is left is an error, even if it takes "
               "special values or could not be tried"),
        Option("rules", SWITCH, "", (WRAP,), "Apply Guard's rules to the input"),
    ],
    "Values": [
        Option("values", SWITCH, "", (*_COMPARING, FUZZ), "Compare results across each pass"),
        Option("require-checked", SWITCH, "", _COMPARING,
               "A function whose results cannot be compared is an error"),
        Option("require-proved", SWITCH, "", (*_COMPARING, COMPARE),
               "So is one that is tested, but not proved"),
        Option("inputs", LIST, "FILE.npy", (*_COMPARING, COMPARE),
               "Your own inputs to compare on, one file per argument"),
        Option("seed", LARGE, "N", (*_COMPARING, COMPARE, *_DIFFING),
               "The seed of the inputs to compare on", default=0),
        Option("trials", POSITIVE, "N", (*_COMPARING, COMPARE, FUZZ, *_DIFFING),
               "How many inputs to compare on", default=16),
        Option("max-work", LARGE, "N", (ROBUST, CHECK_COMMAND, CHECK, OPTIMIZE, COMPARE),
               "Scalar operations for one comparison; without values, for all together",
               default=20_000_000_000, otherwise="20000000000, or 250000000 without values"),
        Option("max-work", LARGE, "N", (WRAP,),
               "Scalar operations for one comparison", default=20_000_000_000,
               otherwise="20000000000, or 64000000 with --observe"),
        Option("max-work", LARGE, "N", (FUZZ,),
               "Scalar operations for one comparison", default=10_000_000),
        Option("max-work", LARGE, "N", _DIFFING,
               "Scalar operations for the evaluator", default=20_000_000_000),
        Option("lower", TEXT, "PASSES", (ROBUST, WRAP),
               "Passes that give your dialect its meaning; they run on both sides of a comparison"),
        Option("observe", TEXT, "DIR", (WRAP,),
               "Leave the run as the tool's own, and add what values finds to this folder"),
    ],
    "Faults": [
        Option("pipeline", TEXT, "PASSES", (ROBUST_PASS, CHECK_COMMAND, CHECK),
               "The passes to run in robust mode, as for --pass-pipeline"),
        Option("reproducer", TEXT, "FILE", (ROBUST, WRAP),
               "Write the smallest module that shows the first fault, with its pipeline"),
        Option("reproducer", TEXT, "FILE", _DIFFING,
               "Write the smallest module that the compiler gets wrong"),
        Option("error", TEXT, "REGEX", (WRAP,),
               "Blame and reduce a message of the tool that matches, as if it were a crash"),
        Option("input", TEXT, "FILE", (WRAP,),
               "The file that the command reads; it can then be any command, such as a script"),
        Option("recover", SWITCH, "", (ROBUST, WRAP, OPTIMIZE),
               "Leave out what breaks, warn, and go on"),
        Option("optional", LIST, "PASS", (WRAP,),
               "Passes that nothing depends on, which recovery may leave out without a comparison"),
        Option("read-back", SWITCH, "", (WRAP,),
               "Have the tool parse its own output, in a second run", default=True),
    ],
    "Input and reports": [
        Option("tosa-upgrade", SWITCH, "", (OPT,),
               "Read the TOSA of older releases too, and the generic text of newer ones"),
        Option("upgrade", SWITCH, "", (*_PYTHON, *_DIFFING),
               "Read the TOSA of older releases too, and the generic text of newer ones"),
        Option("tosa-translate", TEXT, "PROGRAM", (OPT,),
               "Read a .tosa file with this program of tosa-tools, and upgrade it"),
        Option("argmax-skips-nan", ANSWER, "true|false", (OPT, *_PYTHON, *_DIFFING),
               "For the upgrade: whether argmax is that of MLIR 20 or earlier",
               otherwise="what the file shows"),
        Option("allow-unregistered-dialect", SWITCH, "", (FUZZ, CHECK_COMMAND),
               "Accept ops of unknown dialects"),
        Option("plugin", REPEATED, "FILE", (CHECK_COMMAND,), "Load passes or dialects"),
        Option("tool", TEXT, "PROGRAM", (CHECK_COMMAND,),
               "Have this tool like mlir-opt read the files and run the pipeline; with upgrade, "
               "it only prints them as generic text"),
        Option("tool", TEXT, "PROGRAM", (OPT, RUN_COMMAND, COMPARE, COMPILE),
               "Have this tool like mlir-opt print the input as generic text, and upgrade that"),
        Option("load-pass-plugin", REPEATED, "FILE", (FUZZ,), "Load passes"),
        Option("load-dialect-plugin", REPEATED, "FILE", (FUZZ,), "Load dialects"),
        Option("diagnostics-format", REPORT_FORMAT, "", (OPT, WRAP),
               "How findings are written", otherwise="text"),
        Option("diagnostics-file", TEXT, "FILE", (OPT, WRAP),
               "Write the findings to this file too"),
    ],
    "Models": [
        Option("compiler", TEXT, "COMPILER", _DIFFING,
               "The compiler to test: guard, iree:BACKEND, or a command that has {model}, "
               "{inputs} and {outputs}", default="guard"),
        Option("via", TEXT, "ROUTE", _DIFFING,
               "The frontend's route, linalg or tosa; with none, a command gets the model itself",
               otherwise="linalg, where there are two"),
    ],
    "Run-time checks": [
        Option("values", SWITCH, "", (INSERT_CHECKS,),
               "Check indices, divisors and other values as well as extents", default=True),
        Option("assert", SWITCH, "", (LOWER_CHECKS,),
               "Lower to cf.assert, for other runtimes", member="toAssert"),
    ],
    "Fuzzing": [
        Option("passes", PASS_SET, "", (FUZZ,),
               "Which built-in pipelines to test", otherwise="all"),
        Option("pass-pipeline", REPEATED, "PASSES", (FUZZ,),
               "Test this instead; if it is repeated, each case draws one"),
        Option("ops", LIST, "GLOB", (FUZZ,),
               "Generate only these ops, with the constants and helpers that they need"),
        Option("seed", LARGE, "N", (FUZZ,), "The seed of the first case", default=0),
        Option("cases", LARGE, "N", (FUZZ,), "How many seeds to run", default=10_000),
        Option("seconds", REAL, "S", (FUZZ,),
               "End the campaign after this long; 0 is no limit", default=0),
        Option("shard", TEXT, "K/N", (FUZZ,), "Run only part K of N of those", default="1/1"),
        Option("max-ops", POSITIVE, "N", (FUZZ,),
               "The most ops in a generated program, without constants; most get 1 to 3",
               default=12),
        Option("refusals", SWITCH, "", (FUZZ,),
               "Also list and reduce what a pass refuses with a message"),
        Option("need-predicted", REAL, "SHARE", (FUZZ,),
               "Fail unless this fraction of the faults was predicted", default=1),
        Option("need-confirmed", REAL, "SHARE", (FUZZ,),
               "Fail unless this fraction of the reported hazards really broke", default=0),
        Option("need-changed", SWITCH, "", (FUZZ,),
               "Fail if a pipeline changes no case", default=True),
        Option("tool", TEXT, "PROGRAM", (FUZZ,),
               "Test this tool like mlir-opt from outside; with files, also a compiler's driver"),
        Option("tool-arg", REPEATED, "ARG", (OPT, FUZZ, CHECK_COMMAND),
               "An argument that the tool needs"),
        Option("compiler", TEXT, "COMPILER", (FUZZ,),
               "Sweep each op through this compiler: guard, iree:BACKEND or a command"),
        Option("o", TEXT, "FOLDER", (FUZZ,),
               "Write summary.json and the reduced cases there", member="folder"),
        Option("print", SWITCH, "", (FUZZ,), "Print the programs instead of a summary"),
    ],
}
# fmt: on


def options_of(*places: str) -> list[Option]:
    return [row for rows in SECTIONS.values() for row in rows if {*places} & {*row.places}]
