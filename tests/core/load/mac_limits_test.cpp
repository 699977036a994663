#include "core/base/workers.h"
#include "core/symbols/demangle.h"
#include "tests/support/made_up.h"
#include "tests/support/made_up_binary.h"
#include "tests/support/program.h"

#include <latch>

using namespace corelane;
using namespace corelane::test;

/// What a Mac does differently. Every test runs within its limits on stacks and open files.
class MacLimitsTest : public QObject {
    Q_OBJECT

    static constexpr int kMoreThanMayBeOpen = 300;

private Q_SLOTS:
    void everyWorkerHasStackForTheDeepestNames_data() {
        const auto nested = [](const QString& opening, const QString& closing) {
            const qsizetype levels = 8000 / (opening.size() + closing.size());
            return "_Z1f" + opening.repeated(levels) + "i" + closing.repeated(levels);
        };
        QTest::addColumn<QString>("symbol");
        QTest::newRow("pointers") << nested("P", "");
        QTest::newRow("complex numbers") << nested("C", "");
        QTest::newRow("arrays") << nested("A_", "");
        QTest::newRow("functions") << nested("Fv", "E");
        QTest::newRow("templates") << nested("1aI", "E");
    }

    void everyWorkerHasStackForTheDeepestNames() {
        QFETCH(QString, symbol);
        constexpr unsigned kThreads = 3;
        std::latch allStarted(kThreads);
        std::array<std::string, kThreads> names;
        parallelFor(kThreads, kThreads, [&](std::size_t i) {
            allStarted.arrive_and_wait();
            names.at(i) = readableName(symbol.toStdString());
        });
        for (const std::string& name : names) {
            QVERIFY2(name.starts_with("f("), name.substr(0, 40).c_str());
        }
    }

    void moreFilesOpenThanMayBeOpenAtOnce() {
        std::vector<std::string> files;
        files.reserve(kMoreThanMayBeOpen);
        for (int i = 1; i <= kMoreThanMayBeOpen; ++i) {
            files.push_back(exportOf(timeProfile({{i * 1ms, stack({"work"})}})));
        }
        QCOMPARE(folded(*loadFiles(files)), QString("work %1\n").arg(kMoreThanMayBeOpen));
    }

    void moreSymbolFilesAreReadThanMayBeOpenAtOnce() {
        const Folder folder;
        const MadeUpBinary app = buildBinary(folder.path(), {});
        for (int i = 0; i < kMoreThanMayBeOpen; ++i) {
            folder.write("copies/" + std::to_string(i), contentsOf(app.path));
        }
        Notes notes;
        const Progress progress;
        symbols::SymbolIndex index(2, notes, progress);
        QCOMPARE(std::ssize(index.addGiven(folder.path() / "copies")), kMoreThanMayBeOpen);
        QVERIFY(notes.all().empty());
    }

    void aFolderOfSymbolsIsKnownInAnyCase() {
        const Folder folder;
        const MadeUpBinary app = buildBinary(folder.path(), {});
        const std::filesystem::path renamed = folder.path() / "other.dsym";
        std::filesystem::rename(app.dsym, renamed);
        QVERIFY(isSymbolPath(renamed) && isSymbolPath(renamed / ""));
        QCOMPARE(listBinaries(renamed).size(), 1U);
        QVERIFY(!isSymbolPath(folder.path()));
    }

    void theCommandLineNeedsNoEnvironment() {
        const Folder folder;
        const QString input = qt(folder.write("caf\u00e9", "main;_Z4workv 2\n").string());
        const ProgramResult bare =
            runProcess("/usr/bin/env", {"-i", CORELANE_PROGRAMS "/corelane-cli", "fold", input});
        QCOMPARE(bare.status, 0);
        QCOMPARE(bare.out, runProgram("corelane-cli", {"fold", input}).out);
    }
};

CORELANE_TEST(MacLimitsTest);
#include "mac_limits_test.moc"
