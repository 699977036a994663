#include "ui/menus/svg_picture.h"

#include <QBuffer>
#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>
#include <QWidget>
#include <QXmlStreamWriter>

namespace corelane::ui {
namespace {

QString number(double value) {
    return QString::number(value, 'g', 7);
}

QString numbers(std::initializer_list<double> values) {
    QStringList texts;
    std::ranges::transform(values, std::back_inserter(texts), number);
    return texts.join(' ');
}

QString outlineOf(const QPainterPath& path) {
    // In the order of QPainterPath::ElementType. A curve's later points have no letter.
    constexpr std::array kCommands{"M", "L", "C", " "};
    QString outline;
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        outline += kCommands.at(element.type) + numbers({element.x, element.y});
    }
    return outline;
}

/// QSvgGenerator does not clip before Qt 6.7, so whatever scrolls would spill over its neighbours.
/// QPainter turns what this engine lacks, such as gradients and patterns, into images.
class SvgEngine : public QPaintEngine {
public:
    explicit SvgEngine(QXmlStreamWriter& xml)
        : QPaintEngine(PrimitiveTransform | PixmapTransform | PainterPaths | AlphaBlend |
                       Antialiasing | ConstantOpacity),
          xml_(xml) {}

    Type type() const override { return User; }
    bool begin(QPaintDevice*) override { return true; }
    void updateState(const QPaintEngineState&) override {}

    bool end() override {
        endClip();
        return true;
    }

    void drawPath(const QPainterPath& path) override { drawShape(path, state->brush()); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        path.setFillRule(mode == WindingMode ? Qt::WindingFill : Qt::OddEvenFill);
        if (mode != PolylineMode) {
            path.closeSubpath();
        }
        drawShape(path, mode == PolylineMode ? QBrush() : state->brush());
    }

    void drawPixmap(const QRectF& target, const QPixmap& pixmap, const QRectF& source) override {
        QBuffer png;
        pixmap.copy(source.toRect()).save(&png, "PNG");
        startElement("image");
        writeRect(target);
        xml_.writeAttribute("preserveAspectRatio", "none");
        xml_.writeAttribute("xlink:href", "data:image/png;base64," + png.data().toBase64());
        xml_.writeEndElement();
    }

    void drawTextItem(const QPointF& origin, const QTextItem& item) override {
        const QFontInfo font(item.font());
        const QString fallback = font.fixedPitch() ? "monospace" : "sans-serif";
        startElement("text");
        xml_.writeAttribute("x", number(origin.x()));
        xml_.writeAttribute("y", number(origin.y()));
        xml_.writeAttribute("font-family", QString("'%1', %2").arg(font.family(), fallback));
        xml_.writeAttribute("font-size", number(font.pixelSize()));
        xml_.writeAttribute("font-weight", number(item.font().weight()));
        // So that it takes the same room where the font is missing.
        xml_.writeAttribute("textLength", number(item.width()));
        writeColor("fill", state->pen().color());
        xml_.writeCharacters(item.text());
        xml_.writeEndElement();
    }

private:
    void drawShape(const QPainterPath& path, const QBrush& brush) {
        const QPen pen = state->pen();
        const bool isSmooth = state->renderHints().testFlag(QPainter::Antialiasing);
        const bool isStroked = pen.style() != Qt::NoPen;
        // Without antialiasing, Qt's lines run through the middle of a pixel.
        const double offset = isStroked && !isSmooth ? 0.5 : 0;
        startElement("path");
        xml_.writeAttribute("d", outlineOf(path.translated(offset, offset)));
        writeColor("fill", brush.style() == Qt::NoBrush ? QColor(Qt::transparent) : brush.color());
        if (path.fillRule() == Qt::WindingFill) {
            xml_.writeAttribute("fill-rule", "nonzero");
        }
        if (isStroked) {
            writePen(pen);
        }
        xml_.writeEndElement();
    }

    void writePen(const QPen& pen) {
        const double width = std::max(pen.widthF(), 1.0);
        writeColor("stroke", pen.color());
        xml_.writeAttribute("stroke-width", number(width));
        QStringList dashes;
        for (const double length : pen.dashPattern()) {
            dashes << number(length * width);
        }
        if (!dashes.isEmpty()) {
            xml_.writeAttribute("stroke-dasharray", dashes.join(' '));
        }
    }

    void writeColor(const QString& attribute, const QColor& color) {
        const double opacity = color.alphaF() * state->opacity();
        xml_.writeAttribute(attribute, opacity > 0 ? color.name() : "none");
        if (opacity > 0 && opacity < 1) {
            xml_.writeAttribute(attribute + "-opacity", number(opacity));
        }
    }

    void writeRect(const QRectF& rect) {
        xml_.writeAttribute("x", number(rect.x()));
        xml_.writeAttribute("y", number(rect.y()));
        xml_.writeAttribute("width", number(rect.width()));
        xml_.writeAttribute("height", number(rect.height()));
    }

    void startElement(const char* name) {
        clipAsThePainterDoes();
        const QTransform m = state->transform();
        xml_.writeStartElement(name);
        if (!m.isIdentity()) {
            xml_.writeAttribute(
                "transform",
                "matrix(" + numbers({m.m11(), m.m12(), m.m21(), m.m22(), m.dx(), m.dy()}) + ")");
        }
    }

    void clipAsThePainterDoes() {
        QRectF clip(0, 0, paintDevice()->width(), paintDevice()->height());
        if (!systemClip().isEmpty()) {
            clip &= systemClip().boundingRect();
        }
        if (painter()->hasClipping()) {
            clip &= state->transform().mapRect(painter()->clipBoundingRect());
        }
        if (clip_ == clip) {
            return;
        }
        endClip();
        clip_ = clip;
        const QString id = QString("clip%1").arg(++clips_);
        xml_.writeStartElement("clipPath");
        xml_.writeAttribute("id", id);
        xml_.writeEmptyElement("rect");
        writeRect(clip);
        xml_.writeEndElement();
        xml_.writeStartElement("g");
        xml_.writeAttribute("clip-path", "url(#" + id + ")");
    }

    void endClip() {
        if (std::exchange(clip_, std::nullopt)) {
            xml_.writeEndElement();
        }
    }

    QXmlStreamWriter& xml_;
    /// That of the group which is open.
    std::optional<QRectF> clip_;
    int clips_ = 0;
};

class SvgDevice : public QPaintDevice {
public:
    SvgDevice(const QWidget& widget, SvgEngine& engine) : widget_(widget), engine_(engine) {}

    QPaintEngine* paintEngine() const override { return &engine_; }

protected:
    int metric(PaintDeviceMetric metric) const override {
        switch (metric) {
        case PdmWidth:
            return widget_.width();
        case PdmHeight:
            return widget_.height();
        case PdmDpiX:
        case PdmDpiY:
        case PdmPhysicalDpiX:
        case PdmPhysicalDpiY:
            return widget_.logicalDpiY();
        case PdmDepth:
            return widget_.depth();
        case PdmDevicePixelRatioScaled:
            return qRound(devicePixelRatioFScale());
        default:
            return 1;
        }
    }

private:
    const QWidget& widget_;
    SvgEngine& engine_;
};

} // namespace

QByteArray svgOf(QWidget& widget) {
    QByteArray svg;
    QXmlStreamWriter xml(&svg);
    xml.writeStartDocument();
    xml.writeStartElement("svg");
    xml.writeAttribute("xmlns", "http://www.w3.org/2000/svg");
    xml.writeAttribute("xmlns:xlink", "http://www.w3.org/1999/xlink");
    xml.writeAttribute("width", number(widget.width()));
    xml.writeAttribute("height", number(widget.height()));
    xml.writeAttribute("viewBox", QString("0 0 %1 %2").arg(widget.width()).arg(widget.height()));
    xml.writeAttribute("fill-rule", "evenodd");
    xml.writeAttribute("xml:space", "preserve");

    SvgEngine engine(xml);
    SvgDevice device(widget, engine);
    QPainter painter(&device);
    widget.render(&painter);
    painter.end();
    xml.writeEndDocument();
    return svg;
}

} // namespace corelane::ui
