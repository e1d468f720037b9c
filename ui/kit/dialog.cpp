#include "ui/kit/dialog.h"

#include "services/core/error.h"
#include "ui/kit/fields.h"
#include "ui/kit/manual.h"
#include "ui/kit/snugarea.h"

#include <QEvent>
#include <QScreen>
#include <QShortcut>

namespace tw {
namespace {

/// The dialog itself if it has no parent.
const QWidget* mainWindowOf(const QWidget* dialog) {
    const QWidget* window = dialog;
    while (window->parentWidget() != nullptr) {
        window = window->parentWidget()->window();
    }
    return window;
}

} // namespace

Dialog::Dialog(const QString& title, const QString& mainText, QWidget* parent)
    : QDialog(parent), m_heading(wrappedLabel(shortened(title, longestHeading), "title")), m_body(new QVBoxLayout),
      m_news(new Banner), m_buttons(new QDialogButtonBox), m_main(button("main", mainText, "primary")),
      m_cancel(button("cancel", tr("Cancel"))) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Tabwarden");
    setAccessibleName(title);
    setMinimumWidth(540);
    m_buttons->addButton(m_main, QDialogButtonBox::AcceptRole);
    m_buttons->addButton(m_cancel, QDialogButtonBox::RejectRole);
    m_main->setDefault(true);
    auto* help = new QShortcut(QKeySequence(Qt::Key_F1), this);
    connect(help, &QShortcut::activated, this, [this] { showManualFor(this); });
    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 18, 20, 16);
    layout->setSpacing(12);
    m_headingRow->addWidget(m_heading, 1);
    layout->addLayout(m_headingRow);
    layout->addLayout(m_body, 1);
    layout->addWidget(m_news);
    layout->addWidget(m_buttons);
}

QFormLayout* Dialog::addForm() {
    QFormLayout* form = makeFormLayout();
    form->setContentsMargins({});
    m_form = new SnugArea(form);
    m_body->addWidget(m_form);
    return form;
}

QPushButton* Dialog::addButton(const QString& objectName, const QString& text) {
    QPushButton* added = button(objectName, text);
    m_buttons->addButton(added, QDialogButtonBox::ResetRole);
    return added;
}

void Dialog::onClick(QPushButton* pressed, const std::function<void()>& run) {
    connect(pressed, &QPushButton::clicked, this, [this, run] {
        try {
            m_news->clear();
            run();
        } catch (const Error& error) {
            m_news->say(Tone::Bad, error.message());
        }
    });
}

void Dialog::enlarge(const QSize& wanted) {
    const QWidget* window = mainWindowOf(this);
    resize(wanted.boundedTo(window->size() - QSize(40, 40)));
    move(window->geometry().center() - rect().center());
}

void confirm(QWidget* parent, const QString& question, const QString& yes, const std::function<void()>& onYes) {
    auto* dialog = new Dialog(Dialog::tr("Are you sure?"), yes, parent);
    dialog->body().addWidget(wrappedLabel(question));
    dialog->openToAccept(onYes);
}

void Dialog::openToAccept(const std::function<void()>& onAccepted) {
    connect(m_main, &QPushButton::clicked, this, &QDialog::accept);
    connect(this, &QDialog::accepted, parent(), onAccepted);
    open();
}

void Dialog::fitFormToWindow() {
    constexpr int leastFormHeight = 120;
    constexpr int margin = 40;
    constexpr int laptopHeight = 700;
    if (m_form == nullptr) {
        return;
    }
    // It may be taller than a small window, up to what any laptop shows.
    const int onAnyScreen = std::min(screen()->availableSize().height(), laptopHeight);
    const int room = std::max(onAnyScreen, parentWidget() == nullptr ? 0 : mainWindowOf(this)->height()) - margin;
    const QMargins margins = layout()->contentsMargins();
    const int rest = layout()->totalMinimumHeightForWidth(width()) -
                     m_form->heightForWidth(width() - margins.left() - margins.right());
    m_form->setTallest(std::max(leastFormHeight, room - rest));
}

bool Dialog::event(QEvent* event) {
    const bool handled = QDialog::event(event);
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show) {
        fitFormToWindow();
        const int needed = layout()->totalMinimumHeightForWidth(width());
        // Only a dialog with a list or table has use for more.
        resize(width(), m_body->expandingDirections().testFlag(Qt::Vertical) ? std::max(height(), needed)
                                                                             : layout()->totalHeightForWidth(width()));
    }
    return handled;
}

} // namespace tw
