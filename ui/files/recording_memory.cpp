#include "ui/files/recording_memory.h"

#include "core/base/bytes.h"
#include "core/load/save.h"
#include "ui/theme/text.h"

#include <QCryptographicHash>
#include <QSettings>

namespace corelane::ui {
namespace {

constexpr const char* kAnnotationsKey = "annotations";
constexpr const char* kCoreKindsKey = "coreKinds";

/// Of what neither symbols, core kinds nor a better importer change. A saved file that has
/// annotations of its own is another recording than its source, so that a colleague's marks show.
QString fingerprintOf(const Trace& trace) {
    const Column<Sample>& samples = trace.samples;
    QString facts = QString("%1 %2 %3 %4 %5")
                        .arg(trace.run)
                        .arg(trace.duration.value_or(0ns).count())
                        .arg(trace.info.start.value_or(0ns).count())
                        .arg(samples.size())
                        .arg(trace.events.size());
    for (const ProcessId process : trace.processes) {
        facts += QString(" %1").arg(numberOf(trace.catalog[process].pid));
    }
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(facts.toUtf8());
    hash.addData(QByteArray::fromStdString(bytesOfAnnotations(trace.annotations)));
    constexpr int kDigits = 32;
    return hash.result().toHex().left(kDigits);
}

QSettings memoryOf(const Trace& trace) {
    return QSettings(QSettings::IniFormat, QSettings::UserScope, "Corelane",
                     "recordings/" + fingerprintOf(trace));
}

} // namespace

std::optional<Remembered> recall(const Trace& trace) {
    const QSettings memory = memoryOf(trace);
    if (!trace.duration || !memory.contains(kAnnotationsKey)) {
        return std::nullopt;
    }
    try {
        const QByteArray bytes =
            QByteArray::fromBase64(memory.value(kAnnotationsKey).toString().toLatin1());
        return Remembered{annotationsFrom(bytes.toStdString()),
                          memory.value(kCoreKindsKey).toString().toStdString()};
    } catch (const DamagedData&) {
        return std::nullopt;
    }
}

bool remember(const Trace& trace, const Remembered& what) {
    QSettings memory = memoryOf(trace);
    const bool addsNothing = what.annotations == trace.annotations && what.coreKinds.empty();
    if (!trace.duration || (addsNothing && !memory.contains(kAnnotationsKey))) {
        return true;
    }
    memory.setValue(
        kAnnotationsKey,
        QString::fromLatin1(
            QByteArray::fromStdString(bytesOfAnnotations(what.annotations)).toBase64()));
    memory.setValue(kCoreKindsKey, toQt(what.coreKinds));
    memory.sync();
    return memory.status() == QSettings::NoError;
}

} // namespace corelane::ui
