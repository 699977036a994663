#pragma once

#include <QImage>

#include <memory>

/// Running out of memory should fail a job, which can say so, and not the window, which cannot.
namespace corelane::ui {

/// Address space that is kept from jobs for as long as any holds this, so that the window has room
/// to paint once they have ended. Throws std::bad_alloc. For the window's thread only.
std::shared_ptr<void> holdMemoryReserve();

/// Throws std::bad_alloc where QImage would be null for lack of memory.
QImage allocateImage(QSize size, QImage::Format format);

QString outOfMemoryMessage();

} // namespace corelane::ui
