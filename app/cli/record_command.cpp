#include "app/cli/diagnose_command.h"
#include "app/cli/table_output.h"
#include "app/cli/terminal.h"
#include "core/base/text.h"
#include "core/base/worker_thread.h"
#include "core/load/record_and_load.h"
#include "core/record/host.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

namespace corelane::cli {
namespace {

struct RecordFlags {
    DiagnoseFlags diagnosis;
    std::optional<pid_t> pid;
    record::Arguments command;
    record::Arguments afterDashes;
    std::string output;
    std::string duration;
    std::string question{record::kQuestionNames.front()};
    std::string recorder;
    std::string system;
    bool isDryRun = false;
};

/// While it lasts, the first Ctrl-C stops the recording, and the second abandons it.
class Interruptions {
public:
    static inline record::Control control;
    static inline Progress progress;

    Interruptions() {
        struct sigaction action {};
        action.sa_handler = [](int number) {
            if (control.isStopWanted.exchange(true) && number == SIGINT) {
                progress.cancel();
            }
        };
        action.sa_flags = SA_RESTART;
        for (auto& [number, before] : before_) {
            sigaction(number, nullptr, &before);
            if (number != SIGHUP || before.sa_handler != SIG_IGN) { // As under nohup.
                sigaction(number, &action, nullptr);
            }
        }
    }

    ~Interruptions() {
        for (const auto& [number, before] : before_) {
            sigaction(number, &before, nullptr);
        }
    }

    Interruptions(const Interruptions&) = delete;
    Interruptions& operator=(const Interruptions&) = delete;

private:
    std::map<int, struct sigaction> before_{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}};
};

template <class Enum, std::size_t Count>
Enum named(const std::array<std::string_view, Count>& names, std::string_view name) {
    return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

record::Plan planOf(const RecordFlags& flags) {
    record::Request request{named<record::Question>(record::kQuestionNames, flags.question),
                            flags.pid, flags.command,
                            parseTime(flags.duration).value_or(record::kUsualDuration),
                            flags.output.empty() ? record::freshOutputName() : flags.output};
    std::ranges::copy(flags.afterDashes, std::back_inserter(request.command));
    if (!flags.recorder.empty()) {
        request.recorder = named<record::Recorder>(record::kRecorderNames, flags.recorder);
    }
    try {
        if (flags.system.empty()) {
            return planHere(request, record::thisHost());
        }
        return record::planFor(request,
                               {.system = named<record::System>(record::kSystemNames, flags.system),
                                .hasXcode = true,
                                .mayTraceCalls = true});
    } catch (const InputError& error) {
        throw UsageError(error.what());
    }
}

void printPlan(const record::Plan& plan, bool asJson) {
    if (asJson) {
        print({{"format_version", kJsonFormatVersion},
               {"recorder", nameOf(plan.recorder)},
               {"reason", plan.reason},
               {"needs_root", plan.lacksRoot},
               {"duration_ns", Nanos(plan.duration()).count()},
               {"launch", plan.launch},
               {"record", plan.record},
               {"convert", plan.convert},
               {"file", plan.result().string()}});
        return;
    }
    std::cout << "# " << plan.reason << '\n' << plan.asShell(plan.lacksRoot) << '\n';
    if (!plan.saved.empty()) {
        std::cout << record::shellLine({"corelane-cli", "save", plan.readable, "-o", plan.saved})
                  << '\n';
    }
}

Recorded recordWithProgress(const record::Plan& plan) {
    const Interruptions interruptions;
    const std::string_view wipe = isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "";
    std::mutex screen;
    bool isInLine = false;
    const auto echo = [&](std::string_view text) {
        const std::lock_guard lock(screen);
        std::cerr << (isInLine ? "" : wipe) << text;
        isInLine = !text.ends_with('\n');
    };
    Recorded recorded;
    WorkerThread worker([&] {
        recorded = recordAndLoad(plan, {Interruptions::control, Interruptions::progress, echo});
    });
    while (!worker.endsWithin(200ms)) {
        if (const std::lock_guard lock(screen); !wipe.empty() && !isInLine) {
            std::cerr << wipe << Interruptions::control.describe(plan)
                      << (Interruptions::control.isStopWanted ? " (Ctrl-C abandons it)"
                                                              : " (Ctrl-C stops, and keeps it)");
        }
    }
    std::cerr << (isInLine ? "\n" : wipe);
    try {
        worker.finish();
    } catch (const Cancelled&) {
        throw InputError("The recording was abandoned. What it had written is in " +
                         printable(plan.raw.string()) + ".");
    }
    return recorded;
}

ExitStatus recordAndDiagnose(const RecordFlags& flags) {
    const record::Plan plan = planOf(flags);
    if (flags.isDryRun) {
        printPlan(plan, flags.diagnosis.json);
        return ExitStatus::Done;
    }
    if (!plan.lacksRoot) {
        std::cerr << "# " << plan.reason << '\n' << plan.asShell(false) << '\n';
    }
    const Recorded recorded = recordWithProgress(plan);
    Json notes = Json::array();
    printNotes(*recorded.trace, flags.diagnosis.isVerbose);
    for (const Note& note : recorded.notes.all()) {
        const bool isWarning = note.severity == Severity::Warning;
        std::cerr << (isWarning ? "warning: " : "note: ") << note.text() << '\n';
        notes.push_back({{"code", note.code},
                         {"severity", isWarning ? "warning" : "info"},
                         {"message", note.message}});
    }
    printNote("The recording is " + printable(recorded.file.string()) + ".");
    return printDiagnosis(
        *recorded.trace, recorded.pid ? selectPid(*recorded.trace, *recorded.pid) : Selection(),
        flags.diagnosis, {{"file", recorded.file.string()}, {"recording_notes", notes}});
}

} // namespace

Command addRecordCommand(CLI::App& app, std::vector<std::string> afterDashes) {
    const auto flags = std::make_shared<RecordFlags>();
    flags->afterDashes = std::move(afterDashes);
    flags->diagnosis.groupsAlike = true;
    const auto oneOf = [](const auto& names) {
        return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()));
    };
    CLI::App* command = app.add_subcommand(
        "record", "Record a process, a command or the whole machine, and diagnose it");
    command->add_option("COMMAND", flags->command, "After --, a program to start and record");
    command->add_option("--pid", flags->pid, "A running process to record")->type_name("N");
    command
        ->add_option("-o,--output", flags->output,
                     "A saved file if it ends in .corelane, and otherwise the recorder's own")
        ->type_name("FILE");
    command->add_option("--for", flags->duration, "The longest that it records (default: 10s)")
        ->type_name("TIME")
        ->check([](const std::string& text) {
            return parseTime(text) ? "" : quoteExcerpt(text) + " is not a time such as 30s";
        });
    command->add_option("--question", flags->question, "What is wrong (default: slowdown)")
        ->check(oneOf(record::kQuestionNames));
    command->add_option("--recorder", flags->recorder, "In place of the one that suits it")
        ->check(oneOf(record::kRecorderNames));
    CLI::Option* dryRun =
        command->add_flag("--dry-run", flags->isDryRun, "Print the commands, and record nothing");
    command->add_option("--system", flags->system, "Plan for a Mac with Xcode, or for Linux")
        ->check(oneOf(record::kSystemNames))
        ->needs(dryRun);
    flags->diagnosis.addTo(*command);
    command->add_flag("--verbose", flags->diagnosis.isVerbose, "Fold no note and no finding");
    return {command, [flags] {
                return recordAndDiagnose(*flags);
            }};
}

} // namespace corelane::cli
