#pragma once

#include <QObject>
#include <QStringList>
#include <QTimer>

namespace corelane::ui {

/// macOS hands over the files that are opened from the Finder as events, one for each. This gathers
/// those that come together, since they are parts of one recording.
class FinderEvents : public QObject {
    Q_OBJECT

public:
    explicit FinderEvents(QObject* parent);

Q_SIGNALS:
    void opened(const QStringList& paths);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QStringList paths_;
    QTimer lull_;
};

} // namespace corelane::ui
