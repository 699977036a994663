#include "tests/support/parsers.h"

#include <random>

using namespace corelane;
using namespace corelane::test;

namespace {

/// Besides single bytes, what most often trips a parser: huge counts, and pieces lost or repeated.
std::string mutated(std::string bytes, std::mt19937& random) {
    // Zeros are mostly padding.
    const std::size_t at =
        std::min(bytes.find_first_not_of('\0', random() % (bytes.size() + 1)), bytes.size());
    const std::size_t length = 1 + random() % 24;
    switch (random() % 6) {
    case 0:
        return bytes.substr(0, at);
    case 1:
        return bytes.erase(at, length);
    case 2:
        return bytes.insert(at, bytes.substr(at, length));
    case 3:
        return bytes.insert(at, "99999999999999999");
    case 4:
        return bytes.replace(at, 4, "\xFF\xFF\xFF\x7F");
    default:
        return bytes.replace(at, 1, 1, static_cast<char>(random()));
    }
}

} // namespace

class MutationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void damageEndsInAResultOrARefusal_data() {
        QTest::addColumn<Parser>("parser");
        for (const Parser& parser : allParsers()) {
            QTest::newRow(parser.name.c_str()) << parser;
        }
    }

    void damageEndsInAResultOrARefusal() {
        constexpr std::size_t kRounds = 120;
        QFETCH(Parser, parser);
        const Folder folder;
        const std::vector<Specimen> specimens = parser.specimens(folder);
        QVERIFY(!specimens.empty());
        for (const Specimen& specimen : specimens) {
            QVERIFY(parser.recognises(specimen.bytes) && specimen.read(specimen.bytes));
        }
        std::mt19937 random(1);
        for (std::size_t round = 0; round < kRounds; ++round) {
            const Specimen& specimen = specimens[round % specimens.size()];
            QVERIFY_THROWS_NO_EXCEPTION(specimen.read(mutated(specimen.bytes, random)));
        }
    }
};

CORELANE_TEST(MutationTest);
#include "mutation_test.moc"
