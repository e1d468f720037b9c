#include "ui/kit/manual.h"

#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/dialog.h"
#include "ui/kit/theme.h"

#include <QDesktopServices>
#include <QDir>
#include <QImage>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace tw {
namespace {

const char* const pageProperty = "manualPage";
const QString manualFolder = ":/manual/";

/// The link anchor that Markdown derives from a heading.
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w\s-])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

class ManualView : public QTextBrowser {
public:
    void showPage(const QUrl& page) {
        QTextDocument* text = document();
        text->setMarkdown(resourceText(manualFolder + page.path()));
        // In a table, Markdown escapes a | in code too, and Qt leaves that backslash in.
        for (QTextCursor found = text->find("\\|"); !found.isNull(); found = text->find("\\|", found)) {
            found.insertText("|");
        }
        text->setDocumentMargin(18);
        for (QTextBlock block = text->begin(); block.isValid(); block = block.next()) {
            dress(block);
        }
        for (QTextFrame* frame : text->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                dress(*table);
            }
        }
        moveCursor(QTextCursor::Start);
        scrollToAnchor(page.fragment());
    }

    QVariant loadResource(int /*type*/, const QUrl& name) override {
        const int width = int(pictureWidth * devicePixelRatio());
        QImage picture = QImage(manualFolder + name.path()).scaledToWidth(width, Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }

private:
    static constexpr int pictureWidth = 660;

    static void dress(const QTextBlock& block) {
        QTextCursor cursor(block);
        if (block.blockFormat().headingLevel() == 0) {
            return;
        }
        QTextBlockFormat spacing;
        spacing.setTopMargin(14);
        spacing.setBottomMargin(6);
        cursor.mergeBlockFormat(spacing);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOf(block.text())});
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    }

    static void dress(QTextTable& table) {
        QTextTableFormat format = table.format();
        format.setBorder(1);
        format.setBorderCollapse(true);
        format.setBorderBrush(themeColour("line"));
        format.setCellPadding(5);
        format.setTopMargin(6);
        format.setBottomMargin(8);
        table.setFormat(format);
    }
};

class ManualDialog : public Dialog {
public:
    explicit ManualDialog(QWidget* parent)
        : Dialog(Tr::tr("Manual"), Tr::tr("Close"), parent), m_pages(new QListWidget), m_view(new ManualView) {
        setObjectName("manual");
        hideCancel();
        m_pages->setObjectName("manualPages");
        m_pages->setAccessibleName(Tr::tr("Pages"));
        m_pages->setFixedWidth(220);
        m_pages->setWordWrap(true);
        m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        for (const QString& file : QDir(manualFolder).entryList({"*.md"})) {
            auto* item = new QListWidgetItem(resourceText(manualFolder + file).section('\n', 0, 0).mid(2), m_pages);
            item->setData(IdRole, file);
        }
        m_pages->sortItems();
        m_view->setObjectName("manualText");
        m_view->setAccessibleName(Tr::tr("Manual"));
        m_view->setOpenLinks(false);
        body().addLayout(row({m_pages, m_view}));
        connect(m_pages, &QListWidget::currentItemChanged, this,
                [this](const QListWidgetItem* item) { m_view->showPage(item->data(IdRole).toString()); });
        connect(m_view, &QTextBrowser::anchorClicked, this, &ManualDialog::follow);
    }

    void follow(QUrl link) {
        if (!link.isRelative()) {
            QDesktopServices::openUrl(link);
            return;
        }
        if (link.path().isEmpty()) {
            link.setPath(m_pages->currentItem()->data(IdRole).toString());
        }
        for (int row = 0; row < m_pages->count(); ++row) {
            if (m_pages->item(row)->data(IdRole) == link.path()) {
                const QSignalBlocker quiet(m_pages);
                m_pages->setCurrentRow(row);
                m_view->showPage(link);
            }
        }
    }

private:
    QListWidget* m_pages;
    ManualView* m_view;
};

} // namespace

void setManualPage(QWidget* widget, const QString& page) {
    widget->setProperty(pageProperty, page);
}

void showManualFor(QWidget* widget) {
    if (widget->objectName() == "manual") {
        return;
    }
    // Start from the open tab, which may have a manual page of its own.
    const QWidget* explained = widget;
    while (explained->focusProxy() != nullptr) {
        explained = explained->focusProxy();
    }
    while (explained != nullptr && !explained->property(pageProperty).isValid()) {
        explained = explained->parentWidget();
    }
    auto* dialog = new ManualDialog(widget->window());
    dialog->enlarge({1000, 760});
    dialog->openToAccept([] {});
    dialog->follow(explained != nullptr ? explained->property(pageProperty).toString() : "window.md");
}

} // namespace tw
