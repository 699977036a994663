#include "core/export/export.h"
#include "core/io/decompress.h"
#include "tests/corpus/corpus.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

QJsonObject readGzippedJson(const QString& name) {
    constexpr std::size_t kMoreThanEnough = std::size_t{64} << 20U;
    Progress progress;
    std::string bytes(kMoreThanEnough, '\0');
    bytes.resize(decompressed(openFile(corpusPath(name), progress))->fill(bytes));
    return QJsonDocument::fromJson(QByteArray::fromStdString(bytes)).object();
}

/// The path and the type of every member, with a schema's column numbers. Rows are left out.
void describeShape(const QJsonValue& value, const QString& path, QSet<QString>& shape) {
    shape << path + " " + QString::number(path.contains("schema.") ? value.toInt() : value.type());
    const QJsonObject object = value.toObject();
    for (const QString& key : object.keys()) {
        describeShape(object[key], path + "." + key, shape);
    }
    if (value.isArray() && value[0].isObject()) {
        describeShape(value[0], path + "[]", shape);
    }
}

/// Only those with a stack: the other converter marks each pause with a sample that has none.
QMap<qint64, qsizetype> samplesByThread(const QJsonObject& profile) {
    QMap<qint64, qsizetype> counts;
    for (const auto& entry : profile["threads"].toArray()) {
        const QJsonObject thread = entry.toObject();
        for (const auto& sample : thread["samples"]["data"].toArray()) {
            counts[thread["tid"].toInteger()] += sample.toArray().at(0).isNull() ? 0 : 1;
        }
    }
    return counts;
}

} // namespace

class GeckoCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void theExportIsLikeAnotherConvertersOfTheSameRun() {
        for (const int run : {1, 2}) {
            const QJsonObject real = readGzippedJson(
                QString("bundles/xcode16-m2pro-webkit.run%1.gecko.json.gz").arg(run));
            const auto trace =
                load({corpusPath("bundles/xcode16-m2pro-webkit.trace.zip")}, {.run = run});
            std::ostringstream out;
            writeGecko(out, {*trace, {}, SampleSet::WallClock});
            const QJsonObject ours =
                QJsonDocument::fromJson(QByteArray::fromStdString(out.str())).object();

            QSet<QString> missing;
            QSet<QString> written;
            describeShape(real, "", missing);
            describeShape(ours, "", written);
            QVERIFY(missing.size() > 50);
            QStringList paths = missing.subtract(written).values();
            // That converter misspells gcpoison, which is optional, and pausedRanges.
            paths.removeIf([](const QString& path) {
                return path.contains("gcpoision") || path.startsWith(".pausedRange ");
            });
            QCOMPARE(paths, QStringList());
            QCOMPARE(samplesByThread(ours), samplesByThread(real));
        }
    }
};

CORELANE_TEST(GeckoCorpusTest);
#include "gecko_corpus_test.moc"
