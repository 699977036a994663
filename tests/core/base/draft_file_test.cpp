#include "core/base/output_file.h"
#include "tests/support/made_up.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace corelane;
using namespace corelane::test;

class DraftFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSignalDuringASaveLeavesOnlyTheOldFile() {
        for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
            const Folder folder;
            const std::filesystem::path file = folder.write("kept", "old");
            const pid_t child = fork();
            if (child == 0) {
                std::signal(number, SIG_DFL);
                replaceFile(file, [number](std::ostream& out) {
                    out << "half of the new" << std::flush;
                    std::raise(number);
                });
                _exit(0);
            }
            int status = 0;
            QCOMPARE(waitpid(child, &status, 0), child);
            QVERIFY(WIFSIGNALED(status) && WTERMSIG(status) == number);
            QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
            QCOMPARE(std::filesystem::file_size(file), 3U);
        }
    }
};

CORELANE_TEST(DraftFileTest);
#include "draft_file_test.moc"
