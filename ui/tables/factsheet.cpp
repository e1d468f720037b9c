#include "ui/tables/factsheet.h"

#include "services/documents/formula.h"
#include "services/tableau/sitecalls.h"
#include "ui/kit/theme.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>
#include <QResizeEvent>
#include <QScrollBar>

namespace tw {
namespace {

constexpr int margin = 14;
constexpr int maxImageSide = 4096;

bool hasThumbnail(const Record& record) {
    return !record.isNull() && (record.kind() == Kind::Workbook || record.kind() == Kind::View);
}

QImage decode(QByteArray bytes) {
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, "png");
    return reader.size().width() <= maxImageSide && reader.size().height() <= maxImageSide ? reader.read() : QImage();
}

QString escaped(const QString& text) {
    return text.toHtmlEscaped().replace('\n', "<br>");
}

} // namespace

FactSheet::FactSheet(OpenSite& site, Navigator& navigator) : m_site(site) {
    setAccessibleName(tr("Details"));
    setOpenLinks(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(margin);
    connect(this, &QTextBrowser::anchorClicked, this,
            [this, &navigator](const QUrl& link) { navigator.open(m_links.value(link.path())); });
    // Arrowing through a table should not ask Tableau for a picture of each row.
    m_settled.setSingleShot(true);
    m_settled.setInterval(150);
    connect(&m_settled, &QTimer::timeout, this, &FactSheet::fetchThumbnail);
}

void FactSheet::setRecord(const Record& record, const QHash<QString, ItemRef>& links) {
    m_links = links;
    const QString before = thumbnailKey();
    m_record = record;
    if (thumbnailKey() != before) {
        m_fetching.request_stop();
        m_settled.start();
        verticalScrollBar()->setValue(0);
    }
    render();
}

void FactSheet::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        QTimer::singleShot(0, this, &FactSheet::render);
    }
}

void FactSheet::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        QTimer::singleShot(0, this, &FactSheet::render);
    }
}

QString FactSheet::valueHtml(const Column& column) const {
    const QString text = displayText(m_record, column);
    if (text.isEmpty()) {
        return {};
    }
    if (column.type == Type::List && column.look != Look::Capabilities) {
        QStringList chips;
        for (const QString& each : m_record.value(column.key).toStringList()) {
            chips << "<span style='background:" + themeColour("hover").name() + "'>&nbsp;" +
                         escaped(each).replace(' ', "&nbsp;") + "&nbsp;</span>";
        }
        return chips.join(' ');
    }
    if (column.type == Type::Time) {
        return "<span title='" + escaped(exactTime(m_record.text(column.key))) + "'>" + escaped(text) + "</span>";
    }
    if (!m_links.value(column.key).isNull()) {
        return "<a href='column:" + column.key + "' style='text-decoration:none;color:" + themeColour("link").name() +
               "'>" + escaped(text) + "</a>";
    }
    return escaped(text);
}

QString FactSheet::thumbnailHtml() {
    if (!hasThumbnail(m_record)) {
        return {};
    }
    // The frame is there before the picture, so that nothing jumps when it arrives.
    const int frameWidth = std::clamp(width() - 2 * margin - verticalScrollBar()->sizeHint().width(), 80, 480);
    const QSize size(frameWidth, frameWidth * 9 / 16);
    QImage frame(size * devicePixelRatio(), QImage::Format_RGB32);
    frame.fill(themeColour("window"));
    const QImage* picture = m_thumbnails[thumbnailKey()];
    QPainter painter(&frame);
    if (picture != nullptr && !picture->isNull()) {
        const QImage fitted = picture->scaled(frame.size(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        painter.drawImage((frame.width() - fitted.width()) / 2, (frame.height() - fitted.height()) / 2, fitted);
    } else if (picture != nullptr) {
        painter.setPen(themeColour("muted"));
        painter.drawText(frame.rect(), Qt::AlignCenter, tr("No preview"));
    }
    painter.setPen(themeColour("line"));
    painter.drawRect(frame.rect().adjusted(0, 0, -1, -1));
    painter.end();
    document()->addResource(QTextDocument::ImageResource, QUrl("thumbnail:"), frame);
    return QString("<p><img src='thumbnail:' width='%1' height='%2' alt='%3'></p>")
        .arg(size.width())
        .arg(size.height())
        .arg(picture != nullptr && !picture->isNull() ? "preview" : "");
}

void FactSheet::render() {
    QString html;
    if (!m_record.isNull()) {
        html = thumbnailHtml() + "<table cellspacing='0' cellpadding='3' width='100%'>";
        for (const Column& column : m_record.stream().columns) {
            const bool inHeading =
                (column.key == "name" && column.linkColumn.isEmpty()) || (column.key == "kind" && !column.shown);
            if (column.key == "formula") {
                html += "<tr><td colspan='2' style='padding:8px;background:" + themeColour("window").name() + "'>" +
                        formulaHtml(m_record.text(column.key), isDarkTheme()) + "</td></tr>";
            } else if (const QString value = column.internal || inHeading ? QString() : valueHtml(column);
                       !value.isEmpty()) {
                html += "<tr><td width='38%' style='color:" + themeColour("muted").name() + "'>" +
                        escaped(column.label) + "</td><td>" + value + "</td></tr>";
            }
        }
        html += "</table>";
    }
    if (std::exchange(m_html, html) != html) {
        const int scrolled = verticalScrollBar()->value();
        setHtml(html);
        verticalScrollBar()->setValue(scrolled);
    }
    viewport()->update();
}

void FactSheet::fetchThumbnail() {
    if (!hasThumbnail(m_record) || (m_thumbnails.contains(thumbnailKey()) && !m_thumbnails[thumbnailKey()]->isNull())) {
        return;
    }
    const auto keep = [this, key = thumbnailKey()](const QImage& image) {
        m_thumbnails.insert(key, new QImage(image));
        render();
    };
    m_fetching = m_site.launcher().start(
        this,
        [session = &m_site.session(), record = m_record](const std::stop_token& stop) {
            return readThumbnail(session, record, stop);
        },
        [keep](const QByteArray& bytes) { keep(decode(bytes)); },
        [keep](const Error& error) {
            if (error.fault() != Fault::Cancelled) {
                keep({});
            }
        });
}

} // namespace tw
