; What scripts/demo asks of GIMP. It is also a model for scripts of your own.
(script-fu-use-v3)

(define (in-folder name) (string-append (getenv "DEMO_FOLDER") "/" name))
(define report (open-output-file (in-folder "report.txt")))
(define (say . words) (for-each (lambda (word) (display word report)) words) (newline report))

(define (milliseconds)
  (let ((now (gettimeofday))) (+ (* 1000 (car now)) (quotient (cadr now) 1000))))

; Calls a filter, which returns its result and the back end first, and saves the image.
(define (demonstrate title image name filter)
  (let* ((start (milliseconds))
         (results (filter))
         (time (- (milliseconds) start)))
    (gimp-file-save RUN-NONINTERACTIVE image (in-folder name))
    (say title ": " (gimp-image-get-width image) " x " (gimp-image-get-height image)
         " in " time " ms on the back end " (cadr results))
    (say "  " (in-folder name))
    results))

(define (load-photo) (gimp-file-load RUN-NONINTERACTIVE (getenv "DEMO_PHOTO")))

; The resize also returns a warning, and the part of the picture that it shows.
(define (reframe title photo name width height)
  (let ((results
         (demonstrate title photo name
           (lambda ()
             (plug-in-seamfield-resize
               #:run-mode RUN-NONINTERACTIVE
               #:image photo
               #:drawables (vector (vector-ref (gimp-image-get-layers photo) 0))
               #:width width
               #:height height)))))
    (say "  It shows (x y width height) " (cdddr results) ". " (caddr results))))

(reframe "Reframe for a story" (load-photo) "story.png" 540 960)
(reframe "Reframe for a link" (load-photo) "link.png" 1200 630)

; No crop can hold a headline this wide, so the whole picture is shown on a blur.
(let* ((poster (load-photo))
       (width (gimp-image-get-width poster))
       (height (gimp-image-get-height poster)))
  (gimp-context-set-foreground "yellow")
  (gimp-text-font poster -1 (/ width 16) (* height 0.8) "Every word must stay" 0 TRUE (/ width 12)
                  (gimp-context-get-font))
  (gimp-image-flatten poster)
  (reframe "Reframe with a headline" poster "poster.png" 540 960))

(let* ((sheet (gimp-image-new 1 1 RGB))
       (text (gimp-text-font sheet -1 0 0 "Seamfield" 0 TRUE 160 (gimp-context-get-font))))
  (gimp-image-resize-to-layers sheet)
  (demonstrate "Distance Field" sheet "field.png"
    (lambda ()
      (plug-in-seamfield-distance
        #:run-mode RUN-NONINTERACTIVE
        #:image sheet
        #:drawables (vector text)
        #:padding 16))))

(close-output-port report)
