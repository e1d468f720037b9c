#include "ui/kit/theme.h"

#include "services/core/text.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QRegularExpression>
#include <QStyle>
#include <QSvgRenderer>

namespace tw {
namespace {

struct Pair {
    const char* light;
    const char* dark;
};

const QHash<QString, Pair> colours{{"window", {"#f6f7f9", "#1c1f26"}},       {"side", {"#eef0f4", "#171a20"}},
                                   {"base", {"#ffffff", "#23272f"}},         {"line", {"#e3e6ec", "#31363f"}},
                                   {"border", {"#ccd2dc", "#464d5a"}},       {"hover", {"#e9ecf2", "#2e333d"}},
                                   {"selected", {"#dfe9fd", "#2b3d5f"}},     {"text", {"#1c2230", "#e5e8ee"}},
                                   {"muted", {"#5f6879", "#9ba4b4"}},        {"faint", {"#a3aab7", "#626a79"}},
                                   {"accent", {"#2f6fed", "#3d78ea"}},       {"link", {"#1f5bd0", "#84adff"}},
                                   {"good", {"#17794a", "#5cc993"}},         {"warning", {"#9a5b00", "#e8b455"}},
                                   {"bad", {"#c22f2f", "#f58383"}},          {"violet", {"#7a4fd0", "#b79bf5"}},
                                   {"teal", {"#0c8191", "#56c4d3"}},         {"goodTint", {"#e0f4e9", "#1f3a2e"}},
                                   {"chartGood", {"#4cb782", "#3fa574"}},    {"chartBad", {"#e5605e", "#e06c6a"}},
                                   {"chartWarning", {"#f0b24a", "#d9a23f"}}, {"warningTint", {"#fdf1d8", "#41361c"}},
                                   {"badTint", {"#fde5e5", "#472729"}}};

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128;
}

QColor colourOf(const QString& name, bool dark) {
    const Pair pair = colours.value(name, {"magenta", "magenta"});
    return {dark ? pair.dark : pair.light};
}

/// Draws when asked, so that icons follow a change of theme and are sharp at any scale.
class SvgIconEngine : public QIconEngine {
public:
    SvgIconEngine(QString path, QString colour) : m_path(std::move(path)), m_colour(std::move(colour)) {}
    QIconEngine* clone() const override { return new SvgIconEngine(m_path, m_colour); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QString colour =
            themeColour(mode == QIcon::Disabled ? "faint" : (state == QIcon::On ? "link" : m_colour)).name();
        const int side = std::min(size.width(), size.height());
        const QString key = m_path + colour + QString::number(side);
        QPixmap drawn;
        if (side > 0 && !QPixmapCache::find(key, &drawn)) {
            drawn = QPixmap(side, side);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(resourceText(m_path).replace("currentColor", colour).toUtf8()).render(&painter);
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString m_path;
    QString m_colour;
};

/// Lays out a list's rows again when it is shown. Qt measures the initial rows before the style sheet pads them, and
/// corrects that only after a later change such as a click, which would move the rows under the pointer.
class RowMeasurer : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Show && (watched->inherits("QListWidget") || watched->inherits("QTreeWidget"))) {
            qobject_cast<QAbstractItemView*>(watched)->doItemsLayout();
        }
        return false;
    }
};

} // namespace

void applyTheme(Theme theme) {
    static const bool systemIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle("Fusion");
        qApp->installEventFilter(new RowMeasurer(qApp));
        return dark;
    }();
    const bool dark = theme == Theme::System ? systemIsDark : theme == Theme::Dark;
    QPalette palette(colourOf("window", dark));
    const QList<std::pair<QPalette::ColorRole, const char*>> roles{{QPalette::Window, "window"},
                                                                   {QPalette::Base, "base"},
                                                                   {QPalette::Button, "base"},
                                                                   {QPalette::WindowText, "text"},
                                                                   {QPalette::Text, "text"},
                                                                   {QPalette::ButtonText, "text"},
                                                                   {QPalette::PlaceholderText, "muted"},
                                                                   {QPalette::Highlight, "selected"},
                                                                   {QPalette::HighlightedText, "text"},
                                                                   {QPalette::Link, "link"}};
    for (const auto& [role, name] : roles) {
        palette.setColor(role, colourOf(name, dark));
        if (QByteArray(name) == "text") {
            palette.setColor(QPalette::Disabled, role, colourOf("faint", dark));
        }
    }
    QApplication::setPalette(palette);
    QString sheet = resourceText(":/style.qss");
    for (const QString& name : colours.keys()) {
        sheet.replace(QRegularExpression('@' + name + "\\b"), colourOf(name, dark).name());
    }
    qApp->setStyleSheet(sheet);
}

QColor themeColour(const QString& name) {
    return colourOf(name, isDarkTheme());
}

bool isDarkTheme() {
    return isDark(QApplication::palette());
}

QColor toneColour(Tone tone) {
    return themeColour(QStringList{"text", "good", "warning", "bad"}[int(tone)]);
}

QIcon themeIcon(const QString& name, const QString& colour) {
    return name.isEmpty() ? QIcon() : QIcon(new SvgIconEngine(":/bootstrap/" + name + ".svg", colour));
}

QIcon itemIcon(const QString& name) {
    return themeIcon(name, itemColour(name));
}

QString itemColour(const QString& icon) {
    static const QHash<QString, QString> byIcon{
        {"journal-richtext", "link"}, {"bar-chart", "teal"}, {"grid-1x2", "teal"}, {"database", "good"},
        {"shuffle", "violet"},        {"lock", "warning"},   {"table", "warning"}, {"code-slash", "bad"}};
    return byIcon.value(icon, "muted");
}

QIcon applicationIcon() {
    return QIcon(new SvgIconEngine(":/icons/tabwarden.svg", "accent"));
}

} // namespace tw
