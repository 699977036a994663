#include "core/record/host.h"
#include "tests/support/program.h"
#include "tests/support/stand_ins.h"

#include <unistd.h>

using namespace corelane;
using namespace corelane::test;

class RecordPlanTest : public QObject {
    Q_OBJECT

    using Question = record::Question;

    static constexpr record::Host kWithXcode{.hasXcode = true};
    static constexpr record::Host kPlainMac{};
    static constexpr record::Host kMacAsRoot{.isRoot = true};
    static constexpr record::Host kLinuxAsRoot{record::System::Linux, true, false, true};

    static record::Request ofPid(Question question, const char* output = "a.corelane") {
        return {.question = question, .pid = 42, .output = output};
    }

    static QString shellOf(const record::Request& request, const record::Host& host) {
        const record::Plan plan = record::planFor(request, host);
        return qt(plan.asShell(plan.lacksRoot));
    }

private Q_SLOTS:
    void withXcodeEachQuestionHasItsTemplate() {
        QCOMPARE(shellOf(ofPid(Question::Slowdown), kWithXcode),
                 "xcrun xctrace record --template 'System Trace' --instrument 'Activity Monitor' "
                 "--window 10s --time-limit 10s --no-prompt --output a.corelane.trace --attach 42");
        VERIFY_CONTAINS(shellOf(ofPid(Question::Hang), kWithXcode), "'System Trace'");
        VERIFY_CONTAINS(shellOf(ofPid(Question::Time), kWithXcode), "'Time Profiler'");
        VERIFY_CONTAINS(shellOf(ofPid(Question::Stutter), kWithXcode), "'Animation Hitches'");
        QCOMPARE(shellOf({Question::Launch, {}, {"./app", "-v"}, 1500ms, "a"}, kWithXcode),
                 "xcrun xctrace record --template 'App Launch' --time-limit 2s --no-prompt "
                 "--output a.trace --launch -- ./app -v");
        QVERIFY(shellOf({.output = "a.trace/"}, kWithXcode).endsWith(" a.trace --all-processes"));
    }

    void withoutXcodeTheSystemsOwnToolsRecord() {
        QCOMPARE(shellOf(ofPid(Question::Hang, "a.txt"), kPlainMac),
                 "sample 42 10 -mayDie -file a.txt");
        QCOMPARE(shellOf(ofPid(Question::Hang, "a.txt"), kMacAsRoot),
                 "spindump 42 10 10 -timeline -o a.txt");
        QCOMPARE(shellOf({.output = "-a"}, kPlainMac),
                 "sudo spindump -notarget 10 10 -timeline -o ./-a");
        QCOMPARE(shellOf({.command = {"./app"}, .output = "a"}, kPlainMac),
                 "./app &\nsample $! 10 -mayDie -file a");
    }

    void aNapTakesKtraceAndRoot() {
        const QString command = shellOf(ofPid(Question::Nap), kWithXcode);
        QVERIFY(command.startsWith("sudo ktrace dump -T 10 "));
        VERIFY_CONTAINS(command, "S0x2617,S0x2619 a.corelane.ktrace");
        QVERIFY(shellOf(ofPid(Question::Nap), kMacAsRoot).startsWith("ktrace"));
    }

    void perfAsksOnlyForWhatItMayRecord() {
        const QString full = shellOf(ofPid(Question::Slowdown, "perf.data"), kLinuxAsRoot);
        VERIFY_CONTAINS(full, "raw_syscalls:sys_enter");
        VERIFY_CONTAINS(full, "-o perf.data -p 42 -- sleep 10\nperf script");
        QVERIFY(full.endsWith("-i perf.data > perf.data.txt"));
        const record::Plan plain = record::planFor(ofPid(Question::Hang), {record::System::Linux});
        QVERIFY(!qt(plain.asShell(false)).contains("raw_syscalls"));
        VERIFY_CONTAINS(qt(plain.asShell(false)), " --user-callchains ");
        VERIFY_CONTAINS(qt(plain.reason), "waits will be of unknown kind");
        VERIFY_CONTAINS(shellOf({.output = "a"}, kLinuxAsRoot), "-o a.data -a -- sleep 10");
    }

    void whatCannotBeRecordedIsRefusedWithTheReason() {
        const auto refusal = [](const record::Request& request, const record::Host& host) {
            return errorOf([&] { record::planFor(request, host); });
        };
        VERIFY_CONTAINS(refusal(ofPid(Question::Launch), kWithXcode), "give the command");
        VERIFY_CONTAINS(refusal(ofPid(Question::Nap), kLinuxAsRoot), "only on macOS");
        VERIFY_CONTAINS(refusal(ofPid(Question::Time, "-"), kWithXcode), "a file of its own");
        VERIFY_CONTAINS(refusal({.pid = 1, .command = {"a"}, .output = "a"}, kWithXcode),
                        "not both");
        VERIFY_CONTAINS(refusal({.duration = 2h, .output = "a"}, kWithXcode), "to an hour");
        VERIFY_CONTAINS(refusal({.output = "a", .recorder = record::Recorder::Xctrace}, kPlainMac),
                        "Install Xcode");
    }

    void aShownCommandHasTheSameWordsInAShell() {
        const record::Arguments words{"printf", "[%s]", "it's", "$(echo a)", "", "*", "~", "a b;c"};
        QCOMPARE(runProcess("/bin/sh", {"-c", qt(record::shellLine(words))}).out,
                 "[it's][$(echo a)][][*][~][a b;c]");
    }

    void anAppIsStartedByItsExecutable() {
        const StandIns folder;
        std::filesystem::create_directories(folder.path() / "My.app/Contents/MacOS");
        folder.add("My.app/Contents/MacOS/My", "");
        QCOMPARE(qt(record::findProgram(folder.path() / "My.app/").value_or("")),
                 qt((folder.path() / "My.app/Contents/MacOS/My").string()));
        QVERIFY(!record::findProgram(folder.write("plain.txt", "")));
    }

    void theRunningProcessesIncludeThisOne() {
        const std::vector<record::RunningProcess> all = record::runningProcesses();
        const auto self = std::ranges::find(all, getpid(), &record::RunningProcess::pid);
        QVERIFY(self != all.end() && self->isOwn && self->name.starts_with("corelane-core"));
    }

    void aDryRunPrintsThePlanOfEitherSystemAndKeepsEachArgumentWhole() {
        const Folder folder;
        const QString output = qt((folder.path() / "a.corelane").string());
        const auto dryRun = [&output](const QStringList& flags) {
            return runProgram("corelane-cli",
                              QStringList{"record", "--dry-run", "-o", output} + flags);
        };
        VERIFY_CONTAINS(
            dryRun({"--system", "mac", "--for", "3s", "--", "app", "[a,b]", "--", "--json", ""})
                .out,
            "--launch -- app '[a,b]' -- --json ''\ncorelane-cli save ");
        const QJsonObject plan = dryRun({"--system", "linux", "--pid", "7", "--json"}).json();
        QCOMPARE(plan["recorder"].toString(), "perf");
        QCOMPARE(plan["file"].toString(), output);
        QCOMPARE(dryRun({"--system", "linux", "--question", "nap"}).status, 2);
        QVERIFY(std::filesystem::is_empty(folder.path()));
    }
};

CORELANE_TEST(RecordPlanTest);
#include "plan_test.moc"
