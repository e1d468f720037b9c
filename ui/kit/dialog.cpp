#include "ui/kit/dialog.h"

#include "services/core/error.h"
#include "ui/kit/fields.h"
#include "ui/kit/manual.h"
#include "ui/kit/snugarea.h"

#include <QCloseEvent>
#include <QEvent>
#include <QScreen>
#include <QShortcut>
#include <QTimer>
#include <QWindow>

namespace tw {
namespace {

/// The outermost window above a dialog, or the dialog itself if it has no parent.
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
    setWindowTitle(m_heading->text());
    setAccessibleName(title);
    setMinimumWidth(540);
    m_buttons->addButton(m_main, QDialogButtonBox::AcceptRole);
    m_buttons->addButton(m_cancel, QDialogButtonBox::RejectRole);
    m_main->setDefault(true);
    auto* help = new QShortcut(QKeySequence(Qt::Key_F1), m_content);
    connect(help, &QShortcut::activated, this, [this] { showManualFor(this); });
    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);
    column(this, {m_content});
    auto* layout = new QVBoxLayout(m_content);
    layout->setContentsMargins(20, 18, 20, 16);
    layout->setSpacing(10);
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
    const QWidget* main = mainWindowOf(this);
    const QSize size = wanted.boundedTo(main->size().boundedTo(screen()->availableSize()) - QSize(40, 40));
    const auto apply = [this, main, size] {
        window()->resize(size);
        window()->move(main->geometry().center() - window()->rect().center());
    };
    apply();
    // A window manager's late answer to an earlier resize can undo this one.
    QTimer::singleShot(200, this, [this, apply, size] {
        if (isVisible() && !m_next && window()->height() < size.height()) {
            apply();
        }
    });
}

void Dialog::setHeading(const QString& text) {
    setWindowTitle(shortened(text, longestHeading));
    window()->setWindowTitle(windowTitle());
    // A zero-width space lets a long email address wrap.
    m_heading->setText(windowTitle().replace('@', "\u200B@"));
}

Dialog* Dialog::front() {
    return m_next ? m_next->front() : this;
}

void Dialog::openInPlace() {
    auto* outer = qobject_cast<Dialog*>(parentWidget()->window());
    if (outer == nullptr) {
        open();
        return;
    }
    Dialog* host = outer->front();
    setParent(host, Qt::Widget);
    host->m_next = this;
    host->layout()->addWidget(this);
    host->m_content->hide();
    m_cancel->setText(tr("Back"));
    outer->setWindowTitle(m_heading->text());
    connect(this, &QDialog::finished, host,
            [host, outer, place = outer->pos(), size = outer->size(), least = outer->minimumSize(),
             focus = QPointer(outer->focusWidget())] {
                host->m_next.clear();
                host->m_content->show();
                outer->setWindowTitle(host->m_heading->text());
                outer->setMinimumSize(least);
                outer->resize(size);
                outer->move(place);
                host->m_main->setDefault(true);
                if (focus) {
                    focus->setFocus();
                }
            });
    outer->setMinimumWidth(std::max(outer->minimumWidth(), minimumWidth()));
    show();
    m_main->setDefault(true);
    m_cancel->setFocus();
}

void Dialog::closeEvent(QCloseEvent* event) {
    // The dialog in front decides, since it may have a plan to stop first.
    if (m_next && event->spontaneous()) {
        m_next->closeEvent(event);
    }
    if (m_next && event->spontaneous()) {
        event->ignore();
    } else {
        QDialog::closeEvent(event);
    }
}

void Dialog::keepOnScreen() {
    // Until the window manager has placed it, its frame is not where it will be.
    if (windowHandle() == nullptr || !windowHandle()->isExposed()) {
        return;
    }
    const QRect room = screen()->availableGeometry();
    const QRect frame = frameGeometry();
    const QPoint fitting(std::max(room.left(), std::min(frame.left(), room.right() + 1 - frame.width())),
                         std::max(room.top(), std::min(frame.top(), room.bottom() + 1 - frame.height())));
    if (fitting != frame.topLeft()) {
        move(fitting);
    }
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
    // The dialog may be taller than a small main window, up to the height that any laptop can show.
    const int onAnyScreen = std::min(screen()->availableSize().height(), laptopHeight);
    const int room = std::max(onAnyScreen, parentWidget() == nullptr ? 0 : mainWindowOf(this)->height()) - margin;
    const QMargins margins = m_content->layout()->contentsMargins();
    const int rest = m_content->layout()->totalMinimumHeightForWidth(width()) -
                     m_form->heightForWidth(width() - margins.left() - margins.right());
    m_form->setTallest(std::max(leastFormHeight, room - rest));
}

bool Dialog::event(QEvent* event) {
    const QEvent::Type type = event->type();
    const bool handled = QDialog::event(event);
    if (type == QEvent::DeferredDelete) {
        // The dialog no longer exists.
        return handled;
    }
    if (type == QEvent::LayoutRequest || type == QEvent::Show) {
        fitFormToWindow();
    }
    if (!isWindow()) {
        return handled;
    }
    if (type == QEvent::LayoutRequest || type == QEvent::Show) {
        const QLayout* shown = front()->m_content->layout();
        // Only a dialog with a list or table has use for more height than it needs.
        resize(width(), front()->m_body->expandingDirections().testFlag(Qt::Vertical)
                            ? std::max(height(), shown->totalMinimumHeightForWidth(width()))
                            : shown->totalHeightForWidth(width()));
    }
    if (type == QEvent::Show || type == QEvent::Resize) {
        m_movesToCheck = movesChecked;
    }
    if (type == QEvent::Resize || (type == QEvent::Move && event->spontaneous() && m_movesToCheck-- > 0)) {
        QTimer::singleShot(0, this, &Dialog::keepOnScreen);
    }
    return handled;
}

} // namespace tw
