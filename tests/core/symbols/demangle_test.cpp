#include "core/symbols/demangle.h"
#include "tests/support/test.h"

using namespace corelane;

class DemangleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesReadableNames_data() {
        QTest::addColumn<QString>("symbol");
        QTest::addColumn<QString>("name");
        QTest::newRow("C++") << "_ZN4Tile6renderEi"
                             << "Tile::render(int)";
        QTest::newRow("C++ from Mach-O") << "__ZN4Tile6renderEi"
                                         << "Tile::render(int)";
        QTest::newRow("block") << "___ZN4Tile6renderEi_block_invoke"
                               << "invocation function for block in Tile::render(int)";
        QTest::newRow("Rust v0") << "__RNvCs1234_7mycrate3run"
                                 << "mycrate::run";
        QTest::newRow("Rust legacy") << "__ZN4pool13Slab$LT$T$GT$3get17h0123456789abcdefE"
                                     << "pool::Slab<T>::get";
        QTest::newRow("Rust half-demangled") << "_$LT$a..B$LT$T$C$_$GT$$u20$as$u20$c..D$GT$::f::_$"
                                                "u7b$$u7b$closure$u7d$$u7d$::h0123456789abcdef"
                                             << "<a::B<T,_> as c::D>::f::{{closure}}";
        QTest::newRow("Rust after LTO") << "a::run::h0123456789abcdef (.llvm.42)"
                                        << "a::run";
        for (const char* plain : {"f", "_", "___", "_Reset", "_Zone", "-[View drawRect:]",
                                  "a::hash", "DYLD-STUB$$memcpy", "log(char const*, ...)"}) {
            QTest::newRow(plain) << plain << plain;
        }
    }

    void givesReadableNames() {
        QFETCH(QString, symbol);
        QTEST(test::qt(readableName(symbol.toStdString())), "name");
    }
};

CORELANE_TEST(DemangleTest);
#include "demangle_test.moc"
