#include "core/base/column.h"
#include "core/import/xctrace/id_table.h"
#include "core/model/catalog/stack_tree.h"
#include "tests/support/test.h"

#include <map>
#include <random>

using namespace corelane;

/// Each container against a plain one of the standard library, under random use.
class ContainersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aColumnGrowsAndShrinksLikeAVector() {
        std::mt19937 random(1);
        Column<std::uint64_t> column;
        std::vector<std::uint64_t> plain;
        for (int step = 0; step < 80; ++step) {
            std::vector<std::uint64_t> more(random() % (1U << step % 16));
            std::ranges::generate(more, std::ref(random));
            plain.insert(plain.end(), more.begin(), more.end());
            if (step % 2 == 0) {
                column.append(more);
            } else {
                std::ranges::for_each(more, [&](std::uint64_t item) { column.append(item); });
            }
            if (step % 7 == 0) {
                plain.resize(random() % (plain.size() + 1));
                column.truncate(plain.size());
            }
            QVERIFY(std::ranges::equal(Column(column), plain));
        }
    }

    void aColumnSortsStably() {
        struct Item {
            std::uint32_t key = 0;
            std::uint32_t place = 0;
            bool operator==(const Item&) const = default;
        };
        const auto byKey = [](Item a, Item b) {
            return a.key < b.key;
        };
        std::mt19937 random(2);
        for (const std::uint32_t disorder : {1U, 5U, 100'000U}) {
            Column<Item> column;
            for (std::uint32_t i = 0; i < 20'000; ++i) {
                column.append({static_cast<std::uint32_t>(i / 3 + random() % disorder), i});
            }
            std::vector<Item> plain(column.begin(), column.end());
            column.sort(byKey);
            std::ranges::stable_sort(plain, byKey);
            QVERIFY(std::ranges::equal(column, plain));
        }
    }

    void columnsThatGrowInTurnKeepApart() {
        std::mt19937 random(3);
        std::vector<Column<std::array<int, 3>>> columns(200);
        std::vector<std::vector<std::array<int, 3>>> plain(columns.size());
        for (int i = 0; i < 300'000; ++i) {
            const std::size_t key = random() % (1 + random() % plain.size());
            columns[key].appendInTurn({})[2] = i;
            plain[key].push_back({0, 0, i});
        }
        QVERIFY(std::ranges::equal(columns, plain, std::ranges::equal));
    }

    void equalStacksGetOneId() {
        std::mt19937 random(4);
        StackTree tree;
        std::map<std::vector<FrameId>, StackId> known;
        for (int i = 0; i < 20'000; ++i) {
            std::vector<FrameId> frames(1 + random() % 7);
            std::ranges::generate(frames, [&] { return FrameId(random() % 4); });
            const StackId id = tree.intern(frames, {});
            QVERIFY(known.emplace(frames, id).first->second == id);
            std::vector<FrameId> found;
            for (StackId stack = id; stack; stack = tree.stacks()[stack].parent) {
                found.push_back(tree.stacks()[stack].frame);
            }
            QVERIFY(found == frames);
            if (i == 1000) {
                tree = StackTree(tree.stacks());
            }
        }
    }

    void idsKeepValuesOfAnyWidth() {
        std::mt19937_64 random(5);
        xctrace::IdTable table;
        std::map<std::uint32_t, std::uint64_t> plain;
        for (std::uint32_t i = 1; i < 20'000; ++i) {
            const auto id = static_cast<std::uint32_t>(i % 9 == 0 ? random() >> (33 + i % 25) : i);
            plain[id] = random() >> (i % 12);
            table.define(id, {plain[id], ValueKind::Address});
        }
        for (const auto& [id, bits] : plain) {
            QCOMPARE(table.find(id).bits, bits);
            QCOMPARE(table.find(id).kind, ValueKind::Address);
        }
        QCOMPARE(table.find(0xFFFF'FFF0).kind, ValueKind::Absent);
        QCOMPARE(table.misses(), 1U);
    }
};

CORELANE_TEST(ContainersTest);
#include "containers_test.moc"
